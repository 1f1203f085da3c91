//! Tokens that are not in their wallet's associated account.

use anchor_lang::solana_program::system_instruction::create_account;
use anchor_spl::token::spl_token::instruction::{AuthorityType, initialize_account3, set_authority, transfer};
use selda_client::{TOKEN, token_address};

use super::*;

/// Moves an amount into a new, plain token account of the same wallet.
async fn stash(chain: &TestChain, trader: &Trader, mint: &str, amount: u64) -> Pubkey {
    const TOKEN_ACCOUNT_BYTES: usize = 165;
    let (wallet, mint, account) = (trader.pubkey(), mint.parse().unwrap(), Keypair::new());
    let rent = chain.rpc.rent(TOKEN_ACCOUNT_BYTES).await.unwrap();
    let instructions = [
        create_account(&wallet, &account.pubkey(), rent, TOKEN_ACCOUNT_BYTES as u64, &TOKEN),
        initialize_account3(&TOKEN, &account.pubkey(), &mint, &wallet).unwrap(),
        transfer(&TOKEN, &token_address(&wallet, &mint), &account.pubkey(), &wallet, &[], amount).unwrap(),
    ];
    chain.rpc.deliver(&chain.rpc.prepare(&instructions, &trader.key, &[&account]).await.unwrap()).await.unwrap();
    account.pubkey()
}

#[tokio::test]
async fn nfts_and_selda_in_other_token_accounts_trade() {
    let chain = TestChain::start().await;
    let (seller, buyer) = tokio::join!(Trader::new(&chain, "0"), Trader::new(&chain, "5000"));
    let stashed = async || {
        let mint = seller.mint(&chain, "thorn_blade").await;
        let account = stash(&chain, &seller, &mint, 1).await;
        assert_eq!(seller.json(&format!("show {mint}")).await["account"], account.to_string());
        mint
    };
    let (listed, sold, burned) = tokio::join!(stashed(), stashed(), stashed());
    stash(&chain, &buyer, &chain.deployment.selda_mint.to_string(), units("5000")).await;
    assert_eq!(seller.json("holdings").await["holdings"].as_array().unwrap().len(), 3);

    seller.json(&format!("list {listed} 10")).await;
    buyer.json(&format!("buy {listed} --max-price 10")).await;
    buyer.bid("thorn_blade 10").await;
    seller.json(&format!("accept {sold} --min-proceeds 9")).await;
    seller.json(&format!("burn {burned}")).await;
    assert!(buyer.holds(&chain, &listed).await && buyer.holds(&chain, &sold).await);
    assert_eq!(seller.json("holdings").await["holdings"], json!([]));
    assert_eq!(buyer.json("holdings").await["selda"], "4980");

    let number = buyer.json("plots").await["plots"][0]["number"].clone();
    let deed = buyer.json(&format!("buy-plot {number} --max-price 4000")).await;
    stash(&chain, &buyer, deed["mint"].as_str().unwrap(), 1).await;
    buyer.json(&format!("home build {number} Nook --max-cost 100")).await;
    assert_eq!(buyer.json("plots").await["plots"][0]["home"]["name"], "Nook");
}

#[tokio::test]
async fn a_seller_who_gave_their_selda_account_away_is_paid_in_another() {
    let chain = TestChain::start().await;
    let (seller, rival, buyer) =
        tokio::join!(Trader::new(&chain, "1"), Trader::new(&chain, "0"), Trader::new(&chain, "30"));
    let (mint, dearer) =
        tokio::join!(seller.offer(&chain, "thorn_blade", "10"), rival.offer(&chain, "thorn_blade", "11"));
    let (purse, stranger) = (chain.deployment.purse(&seller.pubkey()), Pubkey::new_unique());
    let give = set_authority(&TOKEN, &purse, Some(&stranger), AuthorityType::AccountOwner, &seller.pubkey(), &[]);
    let other = stash(&chain, &seller, &chain.deployment.selda_mint.to_string(), 0).await;
    let park = set_authority(&TOKEN, &other, Some(&rival.pubkey()), AuthorityType::AccountOwner, &seller.pubkey(), &[]);
    chain.rpc.send(&[give.unwrap(), park.unwrap()], &seller.key).await.unwrap();

    buyer.refused(&format!("buy {mint} --max-price 10"), "has a new owner").await;
    assert_eq!(column(&buyer.json("sweep 1 --max-price 11").await["bought"], "mint"), json!([dearer]));

    let back = set_authority(&TOKEN, &other, Some(&seller.pubkey()), AuthorityType::AccountOwner, &rival.pubkey(), &[]);
    chain.rpc.send(&[back.unwrap()], &rival.key).await.unwrap();
    buyer.json(&format!("buy {mint} --max-price 10")).await;
    assert_eq!(chain.rpc.tokens(&other).await.unwrap().unwrap().amount, units("9.75"));
}
