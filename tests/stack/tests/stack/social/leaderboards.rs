//! The leaderboards: their order, their pages, and what a page costs.

use selda_stack_tests::{Stack, eventually};
use serde_json::{Value, json};

/// Characters "Hero N" for N from 1 to `last`, with N / 2 XP and renown, and a clear of `area` in N seconds.
async fn populate(db: &mut sqlx::PgConnection, last: i32, area: &str) {
    let sql = "with made as (
                   insert into characters (id, player_id, name, name_key, hero_key, primary_color, accent_color, starting_weapon,
                       equipped_weapon, hp, max_hp, current_area, position_x, position_y, xp, renown)
                   select gen_random_uuid(), (select id from players limit 1), 'Hero ' || n, 'hero ' || n, '', '', '', '', '',
                       n, 1, '', 0, 0, n / 2, n / 2
                   from generate_series(1, $1) as n returning id, hp
               )
               insert into clears (area, character_id, milliseconds, players) select $2, id, hp * 1000, 2 from made";
    sqlx::query(sql).bind(last).bind(area).execute(db).await.unwrap();
}

fn column(page: &Value, field: &str) -> Value {
    page["leaders"].as_array().unwrap().iter().map(|leader| leader[field].clone()).collect()
}

fn dungeon(stack: &Stack) -> String {
    stack.chain.content.areas.iter().find(|area| area.info.kind.is_instance()).unwrap().info.key.clone()
}

#[tokio::test]
async fn pages_follow_on_and_equal_scores_share_a_rank() {
    let stack = Stack::start().await;
    let (_unranked, area) = (stack.player("Newcomer").await, dungeon(&stack));
    assert_eq!(stack.get("/api/leaderboards/xp").await, (200, json!({ "leaders": [], "next": null })));
    populate(&mut stack.db.acquire().await.unwrap(), 7, &area).await;

    for board in ["xp", "Renown"] {
        let (_, first) = stack.get(&format!("/api/leaderboards/{board}?limit=3")).await;
        let after = first["next"].as_str().unwrap();
        let (_, second) = stack.get(&format!("/api/leaderboards/{board}?limit=3&after={after}")).await;
        assert_eq!([column(&first, "rank"), column(&second, "rank")], [json!([1, 1, 3]), json!([3, 5, 5])]);
        assert_eq!([column(&first, "score"), column(&second, "score")], [json!([3, 3, 2]), json!([2, 1, 1])]);
        assert_eq!(second["next"], Value::Null);
        assert_eq!(stack.get(&format!("/api/leaderboards/{area}?after={after}")).await.0, 400);
    }
    let (_, clears) = stack.get(&format!("/api/leaderboards/{area}?limit=2")).await;
    assert_eq!([column(&clears, "name"), column(&clears, "score")], [json!(["Hero 1", "Hero 2"]), json!([1000, 2000])]);
    for (path, status) in [("greenwood", 404), ("xp?limit=0", 400), ("xp?after=x", 400), ("xp?page=2", 400)] {
        assert_eq!(stack.get(&format!("/api/leaderboards/{path}")).await.0, status, "{path}");
    }
}

#[tokio::test]
async fn among_a_hundred_thousand_characters_a_page_reads_no_more_rows_than_it_shows() {
    let mut stack = Stack::start().await;
    let (_owner, area) = (stack.player("Owner").await, dungeon(&stack));
    let mut db = stack.db.acquire().await.unwrap();
    populate(&mut db, 100_000, &area).await;
    for sql in ["analyze characters, clears", "select pg_stat_force_next_flush()", "select pg_stat_reset()"] {
        sqlx::query(sql).execute(&mut *db).await.unwrap();
    }

    // Postgres plans a statement anew after its fifth run.
    let (pages, rows) = (20, 50);
    for board in ["xp", "renown", &area] {
        let mut page = json!({ "next": "" });
        for _ in 0..pages {
            page = stack.get(&format!("/api/leaderboards/{board}?after={}", page["next"].as_str().unwrap())).await.1;
        }
        assert!(page["leaders"][rows - 1]["rank"].as_u64() >= Some(999), "{board}");
    }
    // A connection reports what it has read when it closes.
    stack.stop_relay().await;
    let sql = "select sum(seq_tup_read + idx_tup_fetch)::int8 from pg_stat_user_tables where relname in ('characters', 'clears')";
    // A clear is two rows: its own, and its character's.
    let shown = 4 * pages * rows as i64;
    let read = eventually("the reads are counted", async || {
        Some(sqlx::query_scalar::<_, i64>(sql).fetch_one(&mut *db).await.unwrap()).filter(|read| *read >= shown)
    });
    assert!(read.await < 2 * shown);
}
