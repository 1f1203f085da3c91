//! `selda deploy`, on a localnet that has nothing at the operator's address.

use std::{fs, path::PathBuf, process::Stdio};

use anchor_lang::solana_program::{program_pack::Pack, system_instruction};
use anchor_spl::{token::spl_token, token_2022};
use selda_cli::{
    dev::{Localnet, Postgres, locations},
    keyfile,
};
use selda_client::{
    Chain, Instruction, Keypair, Pubkey, Signer, TOKEN, loader,
    mold::{self, Mold},
    unsigned_base64,
};
use selda_protocol::{Selda, Sol};
use selda_stack_tests::{Bot, Fault, Operator, Proxy, eventually, send_as};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Command,
};

const DEPLOY: &[&str] = &["deploy", "--keypair", "admin.json", "--program-keypair", "program.json"];
const SLOT_MS: u64 = 100;

/// The same at each run, so that the program is built for it only once. Its six bumps differ, as a mold's do.
fn program() -> Keypair {
    let mut secret = [7; 32];
    secret[..2].copy_from_slice(&[5, 196]);
    Keypair::new_from_array(secret)
}

/// The path that `./selda build PART` prints.
async fn built(part: &[&str]) -> PathBuf {
    let mut toolchain = Command::new(locations::toolchain());
    let output = toolchain.arg("launch").arg(locations::root()).arg("build").args(part).output().await.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim_end().into()
}

async fn molds() -> [Mold; 2] {
    let files = fs::read_dir(built(&["molds"]).await).unwrap().map(|entry| entry.unwrap().path());
    let mold = |file: PathBuf| Mold {
        address: file.file_stem().unwrap().to_str().unwrap().parse().unwrap(),
        code: fs::read(file).unwrap(),
    };
    files.map(mold).collect::<Vec<_>>().try_into().ok().unwrap()
}

async fn start_localnet(operator: &mut Operator) -> (Localnet, Chain) {
    let localnet = Localnet::start(&operator.file("chain"), Pubkey::new_unique(), SLOT_MS, None).await.unwrap();
    operator.environment.push(("SELDA_RPC_URL", localnet.rpc_url().into()));
    let chain = Chain::new(localnet.rpc_url(), program().pubkey());
    (localnet, chain)
}

fn operator() -> Operator {
    let operator = Operator::new("", &program().pubkey());
    keyfile::write(&operator.file("program.json"), &program()).unwrap();
    operator
}

async fn airdrop(chain: &Chain, wallet: &Pubkey, sol: u32) {
    chain.call::<String>("requestAirdrop", json!([wallet.to_string(), Sol::whole(sol).0])).await.unwrap();
    eventually("the SOL is there", async || (chain.lamports(wallet).await.unwrap() > 0).then_some(())).await;
}

async fn create_mint(chain: &Chain, payer: &Keypair, token_program: &Pubkey, decimals: u8) -> Pubkey {
    let (mint, key, size) = (Keypair::new(), payer.pubkey(), spl_token::state::Mint::LEN);
    let rent = chain.rent(size).await.unwrap();
    let create = system_instruction::create_account(&key, &mint.pubkey(), rent, size as u64, token_program);
    let mut initialize =
        spl_token::instruction::initialize_mint2(&TOKEN, &mint.pubkey(), &key, None, decimals).unwrap();
    initialize.program_id = *token_program;
    chain.deliver(&chain.prepare(&[create, initialize], payer, &[&mint]).await.unwrap()).await.unwrap();
    mint.pubkey()
}

#[tokio::test]
async fn what_cannot_work_is_refused_before_anything_is_paid_for() {
    let mut operator = operator();
    let (_localnet, chain) = start_localnet(&mut operator).await;
    airdrop(&chain, &operator.admin.pubkey(), 1).await;
    let newer = create_mint(&chain, &operator.admin, &token_2022::ID, 6).await;
    let finer = create_mint(&chain, &operator.admin, &TOKEN, 9).await;
    let before = chain.lamports(&operator.admin.pubkey()).await.unwrap();

    operator.refused(&DEPLOY[..3], "pass --program-keypair").await;
    operator.refused(&[&DEPLOY[..4], &["relay.json"]].concat(), "`program_id` is").await;
    operator.refused(&["deploy", "--keypair", "relay.json"], "must not be the relay's").await;
    let usual = locations::programs().join("selda.so");
    operator.refused(&[DEPLOY, &["--program", usual.to_str().unwrap()]].concat(), "not built for this address").await;
    for (mint, cause) in [(newer, "Token-2022"), (finer, "6 decimals"), (Pubkey::new_unique(), "no mint")] {
        operator.environment.push(("SELDA_TOKEN_MINT", mint.to_string()));
        operator.refused(DEPLOY, cause).await;
    }
    assert_eq!(chain.lamports(&operator.admin.pubkey()).await.unwrap(), before);
}

#[tokio::test]
async fn an_interrupted_deployment_is_finished_played_on_and_handed_over() {
    let mut operator = operator();
    let (localnet, chain) = start_localnet(&mut operator).await;
    let (admin, vault) = (operator.admin.pubkey(), Keypair::new());
    for (wallet, sol) in [(admin, 1), (operator.relay_key().pubkey(), 1), (vault.pubkey(), 1)] {
        airdrop(&chain, &wallet, sol).await;
    }
    let mint = create_mint(&chain, &operator.admin, &TOKEN, 6).await;
    operator.environment.extend([
        ("SELDA_TOKEN_MINT", mint.to_string()),
        ("SELDA_PROGRAM_ADMIN_DELAY_SECONDS", "0".into()),
        ("SELDA_ECONOMY_MINIMUM_CLAIM", "1".into()),
    ]);
    operator.refused(DEPLOY, "deploying takes up to").await;
    // Too little for two buffers.
    airdrop(&chain, &admin, 14).await;

    // The command and the cluster are both killed during the upload.
    let mut first = operator.command(DEPLOY).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(first.stderr.take().unwrap()).lines();
    while !said.next_line().await.unwrap().expect("the upload did not start").contains("50%") {}
    first.kill().await.unwrap();
    localnet.stop().await;
    let (localnet, chain) = start_localnet(&mut operator).await;
    assert_eq!(loader::deployed(&chain).await.unwrap(), None);

    // Then answers are lost, and the RPC is busy.
    let (proxy, mut sends) = (Proxy::before(localnet.rpc_url()).await, 0);
    proxy.rule(move |call| {
        sends += usize::from(call.method == "sendTransaction");
        match (&*call.method, sends % 200) {
            ("sendTransaction", 1) => Fault::AnswerLost,
            ("sendTransaction", 2) => Fault::Busy(1),
            _ => Fault::None,
        }
    });
    operator.environment.push(("SELDA_RPC_URL", proxy.url.clone()));
    let status = operator.run(DEPLOY).await;
    assert_eq!((&status["seldaMint"], &status["admin"]), (&json!(mint.to_string()), &json!(admin.to_string())));
    let content = selda_relay::load_content(&locations::root().join("content")).unwrap();
    assert_eq!(
        chain.plots().await.unwrap().len(),
        content.areas.iter().map(|area| area.map.plots.len()).sum::<usize>()
    );
    proxy.mend();
    assert_eq!(operator.run(&DEPLOY[..3]).await, status);
    assert!(proxy.calls("sendTransaction").is_empty());

    let fund =
        spl_token::instruction::mint_to(&TOKEN, &mint, &chain.addresses().treasury, &admin, &[], Selda::whole(9000).0);
    chain.send(&[fund.unwrap()], &operator.admin).await.unwrap();
    let postgres = Postgres::start(&operator.file("postgres")).await.unwrap();
    operator.environment.push(("SELDA_DATABASE_URL", postgres.url().into()));
    let relay = operator.serve().await;
    relay.await_answer("/api/config", 200, &program().pubkey().to_string()).await;
    let mut bot = Bot::signed_in(relay.port, &Keypair::new()).await;
    bot.play_new("Pioneer").await;
    operator.run(&["admin", "grant", &bot.address().to_string(), "5000"]).await;
    bot.claim("first", "5000").await;
    bot.await_claim("first", "confirmed").await;
    operator.run(&["admin", "give", &bot.address().to_string(), "thorn_blade"]).await;
    airdrop(&chain, &bot.address(), 1).await;
    let voucher = bot.ask(json!({ "type": "item:mint", "item": "thorn_blade" }), "item:voucher").await;
    send_as(&chain, bot.key(), voucher["transaction"].as_str().unwrap()).await.unwrap();
    assert_eq!(chain.holdings(&bot.address()).await.unwrap().len(), 1);

    let heir = &vault.pubkey().to_string();
    operator.run(&["program", "withdraw", "request", "7", "--to", heir, "--keypair", "admin.json"]).await;
    operator.run(&["program", "withdraw", "execute", "--keypair", "admin.json"]).await;
    let purse = chain.deployment().await.unwrap().purse(&vault.pubkey());
    assert_eq!(chain.tokens(&purse).await.unwrap().unwrap().amount, Selda::whole(7).0);
    operator.run(&["audit"]).await;

    let hand_over = [&DEPLOY[..3], &["--hand-over", heir]].concat();
    assert_eq!(operator.run(&hand_over).await["upgradeAuthority"], admin.to_string(), "the heir has not signed yet");
    let accept = operator.run(&["program", "accept", "--unsigned"]).await;
    send_as(&chain, &vault, accept["transaction"].as_str().unwrap()).await.unwrap();
    let status = operator.run(&hand_over).await;
    assert_eq!([&status["admin"], &status["upgradeAuthority"]], [heir; 2]);

    keyfile::write(&operator.file("relay.json"), &Keypair::new()).unwrap();
    operator.refused(&DEPLOY[..3], "`selda program rotate` changes it").await;
}

#[tokio::test]
async fn the_molds_give_the_very_bytes_that_the_compiler_does() {
    let (mut molds, address) = (molds().await, program().pubkey());
    let compiled = fs::read(built(&["program", &address.to_string()]).await).unwrap();
    assert!(mold::cast(&molds, &address).unwrap() == compiled);

    molds[1].code[0] ^= 1;
    assert!(mold::cast(&molds, &address).is_err(), "a difference that the addresses do not explain");
}

#[tokio::test]
async fn a_program_cast_from_molds_is_deployed_and_then_upgraded_by_its_key_and_by_a_multisig() {
    // Some of this address's bumps are equal, as most addresses' are.
    let program = Keypair::new_from_array([7; 32]);
    let mut operator = Operator::new("", &program.pubkey());
    keyfile::write(&operator.file("program.json"), &program).unwrap();
    let (localnet, _) = start_localnet(&mut operator).await;
    let chain = Chain::new(localnet.rpc_url(), program.pubkey());
    operator.environment.extend([
        ("SELDA_MOLDS", built(&["molds"]).await.display().to_string()),
        ("SELDA_TOOLCHAIN", "no compiler".into()),
    ]);
    let (admin, vault) = (operator.admin.pubkey(), Keypair::new());
    airdrop(&chain, &admin, 20).await;
    airdrop(&chain, &vault.pubkey(), 1).await;
    let upgrade = ["deploy", "--keypair", "admin.json", "--upgrade"];
    operator.refused(&upgrade, "deploy it first").await;
    let status = operator.run(DEPLOY).await;
    let (first, lamports) = (loader::deployed(&chain).await.unwrap(), chain.lamports(&admin).await.unwrap());
    operator.run(&upgrade).await;
    assert_eq!(loader::deployed(&chain).await.unwrap(), first, "the same build is not uploaded again");

    // A longer build, whose refusals can be told from the first one's.
    let cast = mold::cast(&molds().await, &program.pubkey()).unwrap();
    let (mut next, name) = (cast.clone(), b"AnchorError occurred");
    next[cast.windows(name.len()).position(|bytes| bytes == name).unwrap()] = b'X';
    next.extend([1; 8]);
    fs::write(operator.file("next.so"), &next).unwrap();
    let refusal = async || {
        let unknown = Instruction::new_with_bytes(program.pubkey(), &[0; 8], vec![]);
        let transaction = unsigned_base64(&[unknown], &admin, &chain.blockhash().await.unwrap().0).unwrap();
        let simulation = json!([transaction, { "encoding": "base64" }]);
        chain.call::<Value>("simulateTransaction", simulation).await.unwrap().to_string()
    };
    let upgraded = operator.run(&[&upgrade[..], &["--program", "next.so"]].concat()).await;
    assert_eq!(upgraded["treasury"], status["treasury"]);
    assert!(refusal().await.contains("XnchorError"), "{}", refusal().await);
    assert!(lamports - chain.lamports(&admin).await.unwrap() < Sol::whole(1).0 / 10, "the buffer's rent came back");

    let give = loader::set_upgrade_authority(&program.pubkey(), &admin, &vault.pubkey());
    chain.send(&[give], &operator.admin).await.unwrap();
    operator.refused(&upgrade, "pass --unsigned").await;
    let propose = [&upgrade[..], &["--unsigned"]].concat();
    operator.run(&propose).await;
    // It is printed again for nothing, in case the first was lost.
    let proposal = operator.run(&propose).await;
    assert!(loader::runs(&chain, &next).await.unwrap());
    send_as(&chain, &vault, proposal["transaction"].as_str().unwrap()).await.unwrap();
    loader::await_callable(&chain).await.unwrap();
    assert!(loader::runs(&chain, &cast).await.unwrap());
    assert!(refusal().await.contains("AnchorError"));
    assert_eq!(operator.run(&["program", "pause", "--keypair", "admin.json"]).await["paused"], true);
}
