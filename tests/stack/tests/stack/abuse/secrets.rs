//! Secrets in each place that a URL can hold one, and players' tokens, stay out of logs and errors.

use selda_cli::{dev::DataDir, keyfile};
use selda_client::PROGRAM_ID;
use selda_stack_tests::{Bot, Operator};
use serde_json::json;

const SECRET: &str = "hunter2hunter2";

#[tokio::test]
async fn serve_refuses_each_development_key_without_quoting_it() {
    let operator = Operator::new("http://127.0.0.1:1", &PROGRAM_ID);
    let data = DataDir { data: Some(operator.file("dev")) };
    drop(data.lock().await.unwrap());
    let keys = data.keys().unwrap();
    for key in [&keys.admin, &*keys.relay, &*keys.faucet] {
        keyfile::write(&operator.file("relay.json"), key).unwrap();
        let said = operator.refused(&["serve"], "it is a development key").await;
        let numbers = std::fs::read_to_string(operator.file("relay.json")).unwrap();
        assert!(!said.contains(&key.to_base58_string()) && !said.contains(&numbers[40..70]), "{said}");
    }
}

#[tokio::test]
async fn no_part_of_a_url_that_is_secret_reaches_an_error_or_the_finest_log() {
    let (mut operator, chain, postgres) = Operator::with_world().await;
    let url = reqwest::Url::parse(postgres.url()).unwrap();
    let (user, port) = (url.username(), url.port().unwrap());
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let sound =
        [operator.environment.clone(), vec![("SELDA_LOG", "trace".into()), ("SELDA_LOG_LEVEL", "trace".into())]];
    for (command, variable, url) in [
        ("serve", "SELDA_DATABASE_URL", format!("postgres://{user}:{SECRET}%2F@127.0.0.1:{port}/selda")),
        ("serve", "SELDA_DATABASE_URL", format!("postgres://{user}@127.0.0.1:{port}/selda?password={SECRET}")),
        ("serve", "SELDA_DATABASE_URL", format!("postgres://{user}:x@127.0.0.1:{port}/selda?sslpassword={SECRET}")),
        ("audit", "SELDA_DATABASE_URL", format!("postgres://{user}:x@127.0.0.1:{port}/selda?pasword={SECRET}%21")),
        ("audit", "SELDA_RPC_URL", format!("http://me:{SECRET}@{closed}")),
        ("audit", "SELDA_RPC_URL", format!("http://{closed}/v2/{SECRET}/")),
        ("audit", "SELDA_RPC_URL", format!("http://{closed}/?api-key={SECRET}")),
    ] {
        operator.environment = [sound.concat(), vec![(variable, url)]].concat();
        let said = operator.refused(&[command], if variable.contains("RPC") { "RPC failed" } else { "Postgres" }).await;
        assert_eq!(said.lines().find(|line| line.contains(SECRET)), None);
    }

    operator.environment = sound.concat();
    let relay = operator.serve().await;
    let welcome = Bot::connect(relay.port).await.ask(json!({ "type": "auth:guest" }), "auth:success").await;
    let resume = json!({ "type": "auth:resume", "resumeToken": welcome["resumeToken"] });
    Bot::connect(relay.port).await.ask(resume, "auth:success").await;
    let log = relay.stop().await;
    for token in ["resumeToken", "guestToken"].map(|name| welcome[name].as_str().unwrap()) {
        let hex: String = token.bytes().map(|byte| format!("{byte:02x}")).collect();
        assert!(!log.contains(token) && !log.contains(&hex));
    }
    drop(chain);
}
