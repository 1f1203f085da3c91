//! The relay's index of the chain, and all that is served from it.

mod holders;
mod index;
mod land;
mod metadata;
mod reads;
mod rpc;
mod sends;
mod stream;

use selda_stack_tests::{Proxy, Stack};
use serde_json::{Value, json};

/// Asserts the fields that `expected` names.
#[track_caller]
fn assert_has(value: &Value, expected: Value) {
    for (field, wanted) in expected.as_object().unwrap() {
        assert_eq!(&value[field], wanted, "`{field}` of {value}");
    }
}

fn text(key: &impl ToString) -> Value {
    json!(key.to_string())
}

/// A stack whose relay reaches the chain only through a proxy.
async fn behind_proxy() -> (Stack, Proxy) {
    let mut stack = Stack::start().await;
    let proxy = Proxy::before(stack.chain.url()).await;
    restart(&mut stack, &proxy).await;
    (stack, proxy)
}

async fn restart(stack: &mut Stack, proxy: &Proxy) {
    stack.restart_relay(|config| config.rpc_url.clone_from(&proxy.url)).await;
}
