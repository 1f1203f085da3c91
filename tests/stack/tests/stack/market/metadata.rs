//! What a wallet finds at an NFT's URI, from the relay and from an exported folder.

use anchor_spl::metadata::mpl_token_metadata::accounts::Metadata;
use selda_client::metadata_address;
use selda_stack_tests::{Dev, Stack};
use serde_json::Value;

#[tokio::test]
async fn each_uri_on_chain_leads_to_json_and_a_picture_and_the_export_has_the_same() {
    let stack = Stack::start().await;
    let (chain, mut bot) = (&stack.chain, stack.player("Collector").await);
    let item = stack.mint(&mut bot, "thorn_blade").await;
    chain.fund(&bot.address(), "100000").await;
    let deed = chain.buy_plot(bot.key(), chain.rpc.plots().await.unwrap()[0].1.number).await.deed;

    let (folder, base) = (tempfile::tempdir().unwrap(), format!("http://localhost:{}/nft", stack.port));
    let site = folder.path().join("a site");
    let export = async |base: &str| {
        let arguments = ["index", "export", site.to_str().unwrap(), "--without-homes", "--base-url", base];
        Dev::command_in(folder.path(), &arguments).await
    };
    let refused = export("selda.example").await;
    assert!(!refused.status.success() && String::from_utf8_lossy(&refused.stderr).contains("base URL"));
    assert!(!site.exists() && export(&format!("{base}/")).await.status.success());
    let exported = |url: &str| std::fs::read(site.join(url.strip_prefix(&format!("{base}/")).unwrap())).unwrap();

    for mint in [item, deed, chain.deployment.selda_mint, chain.deployment.addresses.collection] {
        let account = chain.rpc.account(&metadata_address(&mint)).await.unwrap().unwrap();
        let Metadata { name, symbol, uri, .. } = Metadata::from_bytes(&account.data).unwrap();
        let [name, symbol, uri] = [&name, &symbol, &uri].map(|padded| padded.trim_end_matches('\0'));
        let response = reqwest::get(uri).await.unwrap();
        assert_eq!(response.headers()["access-control-allow-origin"], "*");
        let document: Value = response.json().await.unwrap();
        assert!(document["name"] == name && document["symbol"] == symbol, "{name} at {uri}: {document}");
        assert_eq!(serde_json::from_slice::<Value>(&exported(uri)).unwrap(), document);

        let image = document["image"].as_str().unwrap();
        let response = reqwest::get(image).await.unwrap();
        assert_eq!(response.headers()["content-type"], "image/png");
        let picture = response.bytes().await.unwrap();
        assert!(picture.starts_with(b"\x89PNG") && picture == exported(image), "{image}");
    }
    for item in chain.content.items.iter().filter(|item| item.is_mintable()) {
        let document: Value = serde_json::from_slice(&exported(&format!("{base}/items/{}.json", item.key))).unwrap();
        assert!(document["name"] == item.name && !exported(document["image"].as_str().unwrap()).is_empty());
    }
    for path in ["items/excalibur.json", "plots/999999.json", "plots/-1.json", "images/..%2f..%2fitems.json"] {
        assert_eq!(stack.get(&format!("/nft/{path}")).await.0, 404, "{path}");
    }
}
