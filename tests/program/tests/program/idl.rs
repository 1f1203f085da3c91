//! The committed IDL describes the program, well enough to build its instructions from nothing else.
use selda_client::*;
use selda_program_tests::*;
use serde_json::Value;
use std::sync::LazyLock;

static IDL: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../../idl/selda.json")).unwrap());
const MANUAL: &str = include_str!("../../../../docs/program.md");

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn name(value: &Value) -> &str {
    value["name"].as_str().unwrap()
}

fn bytes(value: &Value) -> Vec<u8> {
    serde_json::from_value(value.clone()).unwrap()
}

fn instruction(wanted: &str) -> &'static Value {
    list(&IDL["instructions"]).iter().find(|instruction| name(instruction) == wanted).unwrap()
}

pub fn account_names(of: &str) -> Vec<&'static str> {
    list(&instruction(of)["accounts"]).iter().map(name).collect()
}

#[test]
fn the_idl_gives_the_accounts_that_the_rust_client_does() {
    let mut toured = Vec::new();
    tour(|_, step| {
        toured.push(step.name);
        let (described, metas, names) = (instruction(step.name), &step.instruction.accounts, account_names(step.name));
        assert!(step.instruction.data.starts_with(&bytes(&described["discriminator"])));
        assert_eq!(names.len(), metas.len(), "{}", step.name);
        let seed = |seed: &Value| match seed["kind"].as_str().unwrap() {
            "const" => Some(bytes(&seed["value"])),
            "account" => {
                Some(metas[names.iter().position(|name| seed["path"] == *name).unwrap()].pubkey.to_bytes().into())
            }
            _ => None,
        };
        for (account, meta) in list(&described["accounts"]).iter().zip(metas) {
            let place = format!("{}.{}", step.name, name(account));
            assert_eq!(
                (account["signer"] == true, account["writable"] == true),
                (meta.is_signer, meta.is_writable),
                "{place}"
            );
            if let Some(address) = account["address"].as_str() {
                assert_eq!(address, meta.pubkey.to_string(), "{place}");
            } else if let Some(pda) = account.get("pda") {
                let Some(seeds) = list(&pda["seeds"]).iter().map(seed).collect::<Option<Vec<_>>>() else { continue };
                let program = pda.get("program").and_then(seed).map_or(PROGRAM_ID, |key| key.try_into().unwrap());
                let seeds: Vec<&[u8]> = seeds.iter().map(Vec::as_slice).collect();
                assert_eq!(Pubkey::find_program_address(&seeds, &program).0, meta.pubkey, "{place}");
            } else if step.name.starts_with("listing_") || step.name.starts_with("bid_") {
                let is_chosen =
                    meta.is_signer || account["optional"] == true || ["mint", "bid"].contains(&name(account));
                assert!(is_chosen || account.get("relations").is_some(), "a trader cannot resolve {place}");
            }
        }
    });
    toured.sort_unstable();
    assert_eq!(
        toured,
        Vec::from_iter(list(&IDL["instructions"]).iter().map(name)),
        "the tour covers every instruction"
    );
}

#[test]
fn the_idl_has_every_error_and_account() {
    let errors =
        list(&IDL["errors"]).iter().map(|error| (error["code"].to_string(), error["msg"].as_str().unwrap().into()));
    assert!(errors.eq(SeldaError::ALL.iter().map(|&error| (u32::from(error).to_string(), error.to_string()))));
    let accounts = Vec::from_iter(list(&IDL["accounts"]).iter().map(|it| (name(it), bytes(&it["discriminator"]))));
    let expected = [("Bid", 5), ("ClaimRecord", 2), ("Config", 1), ("Listing", 4), ("Nft", 3), ("Plot", 6)];
    assert_eq!(accounts, expected.map(|(name, tag)| (name, vec![tag])));
}

#[test]
fn the_manual_names_everything_in_the_idl() {
    for entry in ["instructions", "accounts", "events", "errors"].iter().flat_map(|section| list(&IDL[section])) {
        assert!(MANUAL.contains(&format!("`{}`", name(entry))), "docs/program.md lacks {}", name(entry));
    }
    for &error in SeldaError::ALL {
        assert!(MANUAL.contains(&format!("| {} | `{}` | {error} |", u32::from(error), error.name())), "{error:?}");
    }
}
