//! Requests and sign-in proofs, all the way through a real relay's handlers and its database.

use base64::{Engine, prelude::BASE64_STANDARD};
use rand::Rng;
use selda_client::{Hash, Instruction, Keypair, Signer, Transaction};
use selda_stack_tests::{Bot, Stack};
use serde_json::{Value, json};

use super::{ADDRESS, Rounds, panics, requests};

/// Each takes two of the sixty requests that a socket may make at once.
const ROUNDS_A_SOCKET: u32 = 25;
const FRAME_BYTES: usize = 4096;

/// An error of the relay's own is `UNAVAILABLE` with this message.
fn is_clear(answer: &Value) -> bool {
    !answer["error"].is_string()
        || answer["message"].as_str().is_some_and(|it| !it.is_empty() && !it.contains("could not do"))
}

#[tokio::test]
async fn no_request_makes_a_handler_fail_or_unbalances_the_books() {
    let (stack, before) = (Stack::start().await, panics());
    let (mut bystander, mut bot) = (stack.player("Bystander").await, stack.player("Fuzzer").await);
    stack.grant(&bot.address(), "100000").await;
    stack.give(&mut bot, "wolf_pelt", 5000).await;
    stack.give(&mut bot, "thorn_blade", 5).await;
    let resume = json!({ "type": "auth:resume", "resumeToken": bot.welcome["resumeToken"] });
    let mut sound = requests();
    sound.retain(|request| request["type"] != "auth:logout" && request["type"] != "faucet");
    // Those with fields have more to get wrong.
    sound.extend(sound.clone().into_iter().filter(|request| request.as_object().unwrap().len() > 2));

    let (mut rounds, mut sent) = (Rounds::new(1000, 1), 0);
    while rounds.another() {
        let request = rounds.pick(&sound);
        let frame = rounds.changed(request);
        if frame.to_string().len() > FRAME_BYTES || frame["type"] == "ping" {
            continue;
        }
        bot.send(frame.clone()).await;
        bot.settle().await;
        assert!(bot.heard.iter().all(is_clear) && panics() == before, "{frame}: {:?}", bot.heard);
        bot.heard.clear();
        sent += 1;
        if sent % ROUNDS_A_SOCKET == 0 {
            bot = Bot::connect(stack.port).await;
            bot.send(resume.clone()).await;
            bot.expect("auth:success").await;
        }
    }
    bystander.hold(1.0, 0.0).await;
    stack.assert_audit_passes().await;
    assert_eq!(panics(), before);
}

/// The bytes that a wallet signs in each format, and the transaction if it is one.
fn format_of(format: u8, wallet: &Keypair, text: &[u8]) -> (Vec<u8>, Option<Vec<u8>>) {
    let (start, length, signer) = (&b"\xffsolana offchain"[..], &(text.len() as u16).to_le_bytes(), wallet.pubkey());
    match format {
        0 => (text.into(), None),
        1 => ([start, &[0, 1], length, text].concat(), None),
        2 => ([start, &[0; 33], &[0, 1], signer.as_ref(), length, text].concat(), None),
        3 => ([start, &[1, 1], signer.as_ref(), text].concat(), None),
        _ => {
            let memo = Instruction::new_with_bytes(ADDRESS.parse().unwrap(), text, vec![]);
            let legacy = Transaction::new_signed_with_payer(&[memo], Some(&signer), &[wallet], Hash::default());
            // Version 0 is the same between a tag and an empty list of lookup tables.
            let message =
                if format == 4 { legacy.message_data() } else { [&[0x80], &legacy.message_data()[..], &[0]].concat() };
            let transaction = [&[1], &[0; 64][..], &message].concat();
            (message, Some(transaction))
        }
    }
}

#[tokio::test]
async fn a_proof_in_any_format_signs_in_only_while_what_was_signed_is_whole() {
    let (stack, before) = (Stack::start().await, panics());
    let (mut rounds, mut bot, mut tries) = (Rounds::new(500, 1), Bot::connect(stack.port).await, 0);
    let mut formats_to_prove = 0..6;
    while rounds.another() {
        let wallet = Keypair::new_from_array(rounds.rng.random());
        let mut sound = bot.proof(&wallet).await;
        let (text, unchanged) = (sound["message"].as_str().unwrap().to_string(), formats_to_prove.next());
        let (signed, transaction) =
            format_of(unchanged.unwrap_or(rounds.rng.random_range(0..6)), &wallet, text.as_bytes());
        sound["signature"] = wallet.sign_message(&signed).to_string().into();
        sound["transaction"] = transaction.as_ref().map(|bytes| BASE64_STANDARD.encode(bytes)).into();

        let mut proof = sound.clone();
        match (rounds.rng.random_range(0..4), &transaction) {
            _ if unchanged.is_some() => {}
            (0, _) => proof["signature"] = wallet.sign_message(&rounds.bytes(&signed)).to_string().into(),
            (1 | 2, Some(bytes)) => {
                // Its structure lies before the memo's text.
                let cut = bytes.len() - text.len();
                let start = *rounds.pick(&[0, 65]);
                let changed = rounds.bytes(&bytes[start..cut]);
                proof["transaction"] =
                    BASE64_STANDARD.encode([&bytes[..start], &changed, &bytes[cut..]].concat()).into();
            }
            _ => proof = rounds.changed(&sound),
        }
        if proof.to_string().len() > FRAME_BYTES || proof["type"] != "auth:verify" {
            proof = sound.clone();
        }

        let answer = bot.try_ask(proof.clone(), "auth:success").await;
        let is_in = answer["type"] == "auth:success";
        assert!(is_clear(&answer) && panics() == before && (is_in || proof != sound), "{proof}: {answer}");
        if is_in {
            let is_same = |field: &str| proof[field].as_str().map(str::trim) == sound[field].as_str();
            let carried = proof["transaction"].as_str().map(|text| BASE64_STANDARD.decode(text).unwrap());
            let is_whole = carried.is_none_or(|bytes| bytes.windows(signed.len()).any(|part| part == signed));
            assert!(is_same("wallet") && is_same("signature") && proof["message"] == text && is_whole, "{proof}");
            assert_eq!(answer["wallet"], sound["wallet"]);
        }
        tries += 1;
        if is_in || tries % ROUNDS_A_SOCKET == 0 {
            bot = Bot::connect(stack.port).await;
        }
    }
}
