//! The settings of a served world. None of these tests connects to anything.

use std::fs;

use selda_cli::{dev::DataDir, keyfile};
use selda_client::{PROGRAM_ID, Signer};
use selda_relay::Economy;
use selda_stack_tests::Operator;
use serde_json::json;

const CHECK: &[&str] = &["serve", "--check"];

fn operator() -> (Operator, String) {
    let operator = Operator::new("http://127.0.0.1:1/hunter2hunter2", &PROGRAM_ID);
    let text = fs::read_to_string(operator.file("selda.toml")).unwrap();
    (operator, text)
}

#[tokio::test]
async fn the_example_is_read_however_it_was_saved_and_variables_override_it() {
    let (mut operator, text) = operator();
    let plain = operator.run(CHECK).await;
    assert_eq!(plain["economy"]["minimum_claim"], json!(Economy::PRODUCTION.minimum_claim));
    assert_eq!(plain["relay"], operator.relay_key().pubkey().to_string());

    let spaced = text.replace("= \"", "=\u{a0}\t\" ").replace("\"\n", " \"  \n").replace("localnet \"", "LocalNet\"");
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), spaced.into_bytes(), utf16] {
        fs::write(operator.file("selda.toml"), saved).unwrap();
        assert_eq!(operator.run(CHECK).await, plain);
    }

    let is_setting = |line: &&str| line.split_once(" = ").is_some_and(|(key, _)| !key.contains(' '));
    let is_usable = |line: &&str| is_setting(line) && !line.contains("allocation") && !line.contains("_dir");
    let all: Vec<_> = text.lines().map(|line| line.strip_prefix("# ").filter(is_usable).unwrap_or(line)).collect();
    fs::write(operator.file("selda.toml"), all.join("\n").replace("= 0.05", "= 9_007_199.254740993")).unwrap();
    operator.environment = vec![
        ("SELDA_ECONOMY_MINIMUM_CLAIM", " 12.5\r".into()),
        ("SELDA_OTHER_URLS", "https://A.example/, https://b.example".into()),
        ("SELDA_CLUSTER", String::new()),
    ];
    let read = operator.run(CHECK).await;
    assert_eq!((&read["economy"]["minimum_claim"], &read["cluster"]), (&json!("12.5"), &json!("localnet")));
    assert_eq!(read["economy"]["sol_per_wallet_per_day"], "9007199.254740993");
    assert_eq!(read["other_urls"], json!(["https://a.example", "https://b.example"]));
}

#[tokio::test]
async fn what_is_wrong_is_refused_by_name_and_no_secret_is_quoted() {
    let (mut operator, text) = operator();
    let secret = format!("{:?}", operator.relay_key().to_bytes());
    let base58 = format!("{:?}", operator.relay_key().to_base58_string());
    for (from, to, cause) in [
        ("rpc_url =", "rpc_ulr =", "`rpc_ulr` on line"),
        ("rpc_url =", "# rpc_url =", "`rpc_url` is missing"),
        ("rpc_url = \"http:", "rpc_url = \"wss:", "`rpc_url` on line"),
        ("rpc_url = \"", "rpc_url = ", "is not TOML"),
        ("postgres://selda@", "postgres://selda:hunter2/hunter2@", "`database_url` on line"),
        ("\n[economy]", "\n[economy]\nfaucet = true", "`economy.faucet` on line"),
        ("\n[economy]", "\n[economy]\nminimum_claim = -1", "cannot be negative"),
        ("\n[economy]", "\n[economy]\nsol_price = 0", "`economy.sol_price`"),
        ("\n[economy]", "\n[economy]\nbazaar_fee_bps = 2.5", "from 0 to 1000"),
        ("[token]", "[token]\nallocation = 5", "go together"),
        ("level = \"info\"", "level = \"loud\"", "`log.level` on line"),
        ("# trusted_proxies = [", "trusted_proxies = [\"0.0.0.0/0\", ", "trusting every address"),
        ("\"relay.json\"", &secret, "never a secret key"),
        ("\"relay.json\"", &base58, "never a secret key"),
        ("app_dir = \".\"", "app_dir = \"nowhere\"", "index.html is missing"),
    ] {
        fs::write(operator.file("selda.toml"), text.replace(from, to)).unwrap();
        let said = operator.refused(CHECK, cause).await;
        assert!(["hunter2", &secret[1..20], &base58[1..20]].iter().all(|secret| !said.contains(secret)), "{said}");
    }

    fs::write(operator.file("selda.toml"), text).unwrap();
    operator.environment = vec![("SELDA_RCP_URL", "hunter2".into()), ("SELDA_LISTEN", "7777".into())];
    let said = operator.refused(CHECK, "SELDA_RCP_URL is not a setting").await;
    assert!(said.contains("SELDA_LISTEN: give an IP address") && !said.contains("hunter2"), "{said}");
}

#[tokio::test]
async fn a_development_key_is_refused_wherever_it_is_copied() {
    let (operator, _) = operator();
    let data = DataDir { data: Some(operator.file("dev")) };
    drop(data.lock().await.unwrap());
    keyfile::write(&operator.file("relay.json"), &data.keys().unwrap().relay).unwrap();
    operator.refused(&["serve"], "`relay_keypair` is refused: it is a development key").await;
    operator.refused(&["deploy", "--keypair", "dev/keys/admin.json"], "--keypair is refused").await;
}
