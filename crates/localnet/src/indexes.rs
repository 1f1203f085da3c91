//! Keeps the lists of accounts by owner, mint and delegate, which the RPC's scans read.
//!
//! Surfpool's own upkeep copies a whole list for each write, and never removes a closed or reassigned account.
//! So the lists are hidden from it while it changes accounts, and brought up to date here.

use std::{collections::HashMap, mem};

use anyhow::Result;
use solana_account::Account;
use solana_program::pubkey::Pubkey;
use surfpool_core::{
    storage::Storage,
    surfnet::{locker::is_supported_token_program, svm::SurfnetSvm},
    types::TokenAccount,
};

type Lists = Box<dyn Storage<String, Vec<String>>>;

/// The lists, while they are out of the SVM.
pub struct Hidden([Lists; 4]);

impl Hidden {
    pub fn from(svm: &mut SurfnetSvm) -> Self {
        Self(lists(svm).map(|lists| mem::replace(lists, Box::new(HashMap::new()))))
    }

    pub fn put_back(self, svm: &mut SurfnetSvm) {
        for (place, hidden) in lists(svm).into_iter().zip(self.0) {
            *place = hidden;
        }
    }
}

/// Replaces an account from outside a transaction.
pub fn set_account(svm: &mut SurfnetSvm, address: &Pubkey, account: Account) -> Result<()> {
    let before = svm.get_account(address)?;
    let hidden = Hidden::from(svm);
    svm.set_account(address, account)?;
    hidden.put_back(svm);
    let after = svm.get_account(address)?;
    update(svm, address, before.as_ref(), after.as_ref())
}

pub fn update(svm: &mut SurfnetSvm, address: &Pubkey, before: Option<&Account>, after: Option<&Account>) -> Result<()> {
    let address = address.to_string();
    if token_account(after).is_none() {
        svm.token_accounts.take(&address)?;
    }
    for (lists, (old, new)) in lists(svm).into_iter().zip(keys(before).into_iter().zip(keys(after))) {
        if old == new {
            continue;
        }
        if let Some(key) = old {
            edit(lists, key, |list| list.retain(|member| *member != address))?;
        }
        if let Some(key) = new {
            edit(lists, key, |list| list.push(address.clone()))?;
        }
    }
    Ok(())
}

fn lists(svm: &mut SurfnetSvm) -> [&mut Lists; 4] {
    [
        &mut svm.accounts_by_owner,
        &mut svm.token_accounts_by_owner,
        &mut svm.token_accounts_by_mint,
        &mut svm.token_accounts_by_delegate,
    ]
}

/// Under which key the account belongs in each of [`lists`].
fn keys(account: Option<&Account>) -> [Option<Pubkey>; 4] {
    let token = token_account(account);
    [
        account.map(|account| account.owner),
        token.as_ref().map(TokenAccount::owner),
        token.as_ref().map(TokenAccount::mint),
        token.and_then(|token| token.delegate().into()),
    ]
}

fn token_account(account: Option<&Account>) -> Option<TokenAccount> {
    TokenAccount::unpack(&account.filter(|account| is_supported_token_program(&account.owner))?.data).ok()
}

fn edit(lists: &mut Lists, key: Pubkey, change: impl FnOnce(&mut Vec<String>)) -> Result<()> {
    let key = key.to_string();
    let mut list = lists.take(&key)?.unwrap_or_default();
    change(&mut list);
    if !list.is_empty() {
        lists.store(key, list)?;
    }
    Ok(())
}
