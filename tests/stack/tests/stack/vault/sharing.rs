//! The public pages of a duel, a badge and a streak.

use std::collections::HashSet;

use super::*;

fn tag<'a>(page: &'a str, property: &str) -> &'a str {
    page.split_once(&format!("<meta property=\"og:{property}\" content=\"")).unwrap().1.split_once('"').unwrap().0
}

#[tokio::test]
async fn share_pages_keep_any_name_as_text_and_each_has_its_picture() {
    let mut stack = Stack::with(without_arbiter).await;
    let (mut first, mut second) = (stack.guest("\"><b>Al&'{x}").await, stack.player("李雷 محمد 👩‍👩‍👧").await);
    let duel = duel(&mut first, &mut second, ["betray", "trust"]).await["roomId"].take();
    stack.restart_relay(with_arbiter_at_once).await;
    let mut third = stack.guest("WWWWWWWWWWWWWWWWWWWW").await;
    let lone = face_arbiter(&mut third, "trust").await.1["roomId"].take();

    let mut pictures = HashSet::new();
    for (kind, id, title) in [
        ("duel", &duel, "&quot;&gt;&lt;b&gt;Al&amp;&#39;{x} met 李雷 محمد 👩‍👩‍👧 in the Vault"),
        ("duel", &lone, "WWWWWWWWWWWWWWWWWWWW met The Arbiter in the Vault"),
        ("badge", &second.character["id"], "李雷 محمد 👩‍👩‍👧 of the Ferryfolk"),
        ("streak", &third.character["id"], "WWWWWWWWWWWWWWWWWWWW has come out ahead 1 in a row in the Vault"),
    ] {
        let path = format!("/vault/{kind}/{}", id.as_str().unwrap());
        let response = reqwest::get(stack.url(&path)).await.unwrap();
        assert_eq!(response.headers()["content-type"], "text/html; charset=utf-8");
        let page = response.text().await.unwrap().replace(['\u{2068}', '\u{2069}'], "");
        assert_eq!(tag(&page, "title"), title);
        assert!(!page.contains("<b>"));
        assert_eq!(tag(&page, "image"), format!("http://localhost:{}{path}/card.png", stack.port));

        let response = reqwest::get(stack.url(&format!("{path}/card.png"))).await.unwrap();
        assert_eq!(response.headers()["content-type"], "image/png");
        let png = response.bytes().await.unwrap();
        assert_eq!((&png[1..4], &png[16..24]), (&b"PNG"[..], &[1200, 630].map(u32::to_be_bytes).concat()[..]));
        assert!(pictures.insert(png));
    }
    for path in
        ["/vault/duel/x", "/vault/badge/", &format!("/vault/streak/{}", uuid::Uuid::nil()), "/api/vault/profiles/%00"]
    {
        assert_eq!(stack.get(path).await.0, 404, "{path}");
    }
}
