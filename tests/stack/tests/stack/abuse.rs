//! Fraud checks, limits, and the bounds on what the relay spends for players.

mod couriers;
mod holds;
mod limits;
mod secrets;
mod sponsor;

use selda_stack_tests::{Bot, Stack};
use serde_json::{Value, json};

async fn granted(stack: &Stack, name: &str, amount: &str) -> Bot {
    let mut bot = stack.player(name).await;
    stack.grant(&bot.address(), amount).await;
    bot.await_balance(amount).await;
    bot
}

fn buy_sol(key: &str, sol: &str) -> Value {
    json!({ "type": "sol:buy", "key": key, "sol": sol })
}

async fn await_sol(bot: &mut Bot, key: &str) -> Value {
    bot.find("the SOL", |it| it["type"] == "sol:result" && it["key"] == key && it["status"] == "confirmed").await
}

async fn number(stack: &Stack, sql: &'static str) -> u64 {
    sqlx::query_scalar::<_, i64>(sql).fetch_one(&stack.db).await.unwrap().try_into().unwrap()
}

/// What the budgets say that the relay has spent, in lamports.
const COUNTED: &str = "select coalesce(sum(lamports), 0)::int8 from sponsor_days";

/// Ends the courier's waits between attempts.
async fn make_due(stack: &Stack) {
    let sql = "update claims set next_attempt = now(); update sol_purchases set next_attempt = now()";
    sqlx::raw_sql(sql).execute(&stack.db).await.unwrap();
}
