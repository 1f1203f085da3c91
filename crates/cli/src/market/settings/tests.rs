//! How flags, the configuration and the defaults combine. Nothing here opens a socket.

use clap::Parser;
use selda_client::Signer as _;

use super::*;

#[derive(Parser)]
struct Line {
    #[command(flatten)]
    flags: Flags,
}

fn resolve(home: &Path, words: &[&str]) -> Result<Settings> {
    Line::parse_from([&["market"], words].concat()).flags.resolve(home)
}

fn home_with(config: &str) -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join(CONFIG_FILE);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, config).unwrap();
    home
}

fn refusal<T>(outcome: Result<T>) -> String {
    format!("{:#}", outcome.err().expect("it should be refused"))
}

fn as_editors_save(clean: &str) -> [Vec<u8>; 5] {
    let windows = clean.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spaced = format!("\n\n{}\n\n", clean.replace('\n', "  \n\n").replace(": ", ":   ").replace(',', " ,\t"));
    [clean.into(), windows.into(), marked.into(), utf16, spaced.into()]
}

#[test]
fn without_a_configuration_the_solana_defaults_apply() {
    let settings = resolve(tempfile::tempdir().unwrap().path(), &[]).unwrap();
    assert_eq!(settings.url, "https://api.mainnet-beta.solana.com");
    assert_eq!((settings.commitment, &*settings.signer.place), (Commitment::Confirmed, "~/.config/solana/id.json"));
    assert_eq!(resolve(home_with("").path(), &[]).unwrap().url, settings.url);
}

#[test]
fn flags_win_over_the_configuration() {
    let home = home_with("json_rpc_url: d\nkeypair_path: /a.json\ncommitment: finalized\n");
    let saved = resolve(home.path(), &[]).unwrap();
    assert_eq!((&*saved.url, &*saved.signer.place), ("https://api.devnet.solana.com", "/a.json"));
    assert_eq!(saved.commitment, Commitment::Finalized);
    let flagged = resolve(home.path(), &["-ul", "-k", "b.json", "--commitment", "Confirmed"]).unwrap();
    assert_eq!((&*flagged.url, &*flagged.signer.place), ("http://localhost:8899", "b.json"));
    assert_eq!(flagged.commitment, Commitment::Confirmed);
}

#[test]
fn monikers_are_those_of_the_solana_cli() {
    for (monikers, url) in [
        (["m", "mainnet-beta"], "https://api.mainnet-beta.solana.com"),
        (["t", " Testnet "], "https://api.testnet.solana.com"),
        (["D", "devnet\r"], "https://api.devnet.solana.com"),
        (["l", "localhost"], "http://localhost:8899"),
    ] {
        assert_eq!(monikers.map(|moniker| cluster_url(moniker).unwrap()), [url, url]);
    }
    assert_eq!(cluster_url("https://rpc.example/Key").unwrap(), "https://rpc.example/Key");
    for typed in ["", "localhost:8899", "rpc.example", "wss://rpc.example"] {
        assert!(refusal(cluster_url(typed)).contains("http://"), "{typed}");
    }
}

#[test]
fn files_read_the_same_however_an_editor_saved_them() {
    let config = "---\njson_rpc_url: http://127.0.0.1:1\nwebsocket_url: ''\nkeypair_path: /zoë/id.json\n\
                  address_labels:\n  '11111111111111111111111111111111': System Program\ncommitment: confirmed\n";
    for bytes in as_editors_save(config) {
        let Saved { json_rpc_url, keypair_path, commitment } = parse_config(&bytes).unwrap();
        assert_eq!(
            [json_rpc_url, keypair_path, commitment].map(Option::unwrap),
            ["http://127.0.0.1:1", "/zoë/id.json", "confirmed"]
        );
    }
    let keypair = Keypair::new();
    for bytes in as_editors_save(&format!("{:?}\n", keypair.to_bytes())) {
        assert_eq!(keyfile::parse(&bytes).unwrap().pubkey(), keypair.pubkey());
    }
}

#[test]
fn a_keypair_is_found_under_home_or_by_file_uri() {
    let (home, keypair) = (home_with("keypair_path: ~/id.json"), Keypair::new());
    let file = home.path().join("id.json");
    fs::write(&file, format!("{:?}", keypair.to_bytes())).unwrap();
    for words in [&[][..], &["-k", &format!("file://{}", file.display())]] {
        assert_eq!(resolve(home.path(), words).unwrap().signer.read().unwrap().pubkey(), keypair.pubkey());
    }
}

#[test]
fn a_refusal_names_the_cause_and_quotes_no_secret() {
    let home = home_with("json_rpc_url:https://rpc.example/?key=hushhush");
    let cause = refusal(resolve(home.path(), &[]));
    assert!(cause.contains("a space after the colon") && !cause.contains("hushhush"), "{cause}");
    assert!(refusal(resolve(home.path(), &["-C", "~/absent.yml"])).contains("absent.yml"));
    assert!(refusal(resolve(home_with("commitment: soon").path(), &[])).contains("commitment"));

    let keypair = Keypair::new();
    let (secret, mut bytes) = (keypair.to_base58_string(), keypair.to_bytes());
    let pasted = Signer { place: secret.clone(), home: PathBuf::new() };
    for cause in [refusal(pasted.read()), refusal(keyfile::parse(format!("{secret:?}").as_bytes()))] {
        assert!(!cause.contains(&secret), "{cause}");
    }
    assert!(refusal(keyfile::parse(b"[1, 2]")).contains("2 numbers"));
    bytes[0] ^= 1;
    assert!(refusal(keyfile::parse(format!("{bytes:?}").as_bytes())).contains("damaged"));
    assert!(refusal(Signer { place: "usb://ledger".into(), home: PathBuf::new() }.read()).contains("hardware"));
}
