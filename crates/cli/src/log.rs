//! The log, on standard error. Libraries quote URLs at their finer levels, so each line is cleared of secrets first.

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use tracing_subscriber::EnvFilter;

struct Secrets {
    rpc_url: String,
    words: Vec<String>,
}

/// Any other parameter of a store's URL may be a password, unless it is so short that the log is full of it anyway.
const PLAIN_PARAMETERS: [&str; 8] =
    ["application_name", "connect_timeout", "dbname", "host", "port", "sslmode", "sslrootcert", "user"];

static SECRETS: OnceLock<Secrets> = OnceLock::new();
static IS_JSON: AtomicBool = AtomicBool::new(false);

/// Keeps a provider's key and the passwords of Postgres and Valkey out of all that is logged from here on.
pub fn conceal<'a>(rpc_url: &str, store_urls: impl Iterator<Item = &'a String>) {
    let words = store_urls.flat_map(|url| {
        let parsed = reqwest::Url::parse(url).ok();
        // With its punctuation, as a short password may also be a word of the log's.
        let password = parsed.as_ref().and_then(|url| url.password()).map(|password| format!(":{password}@"));
        let parameters = parsed.iter().flat_map(reqwest::Url::query_pairs);
        let values = parameters.filter(|(name, value)| value.len() >= 6 && !PLAIN_PARAMETERS.contains(&&**name));
        let values: Vec<String> = values.map(|(_, value)| value.into()).collect();
        [url.to_string()].into_iter().chain(password).chain(values)
    });
    SECRETS.get_or_init(|| Secrets { rpc_url: rpc_url.into(), words: words.collect() });
}

fn cleared(text: String) -> String {
    let Some(Secrets { rpc_url, words }) = SECRETS.get() else { return text };
    selda_client::redact(words.iter().fold(text, |text, word| text.replace(word, "…")), rpc_url)
}

/// It is handed one whole event at a time.
struct Cleared;

impl Write for Cleared {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        io::stderr().write_all(cleared(String::from_utf8_lossy(event).into()).as_bytes()).map(|()| event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}

/// For every command but `serve`.
pub fn start_plain() {
    start(EnvFilter::try_from_env("SELDA_LOG").unwrap_or_else(|_| EnvFilter::new("warn,sqlx=error")), false);
}

pub fn start(filter: EnvFilter, as_json: bool) {
    // At its finer levels the WebSocket library logs whole frames, and so players' tokens.
    let filter = "tungstenite=warn".parse().into_iter().fold(filter, EnvFilter::add_directive);
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(|| Cleared);
    if as_json {
        log.json().flatten_event(true).init();
        IS_JSON.store(true, Relaxed);
        std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    } else {
        log.with_ansi(io::stderr().is_terminal()).init();
    }
}

/// Says why a command failed.
pub fn failure(error: &anyhow::Error) {
    if IS_JSON.load(Relaxed) && tracing::enabled!(tracing::Level::ERROR) {
        tracing::error!("{error:#}");
    } else {
        eprintln!("selda: {}", cleared(format!("{error:#}")));
    }
}
