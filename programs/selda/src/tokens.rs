//! Checks, creates and moves token accounts, and settles who pays their rent.
use crate::addresses::{bump_of, ASSOCIATED_TOKEN, CONFIG, CONFIG_SIGNER, TOKEN};
use crate::error::SeldaError;
use anchor_lang::prelude::*;
use anchor_lang::solana_program::program::{invoke, invoke_signed};
use anchor_lang::solana_program::program_pack::Pack;
use anchor_spl::token::spl_token::{instruction as token, state};

/// The seeds of the program's addresses that sign a call; empty when a wallet does.
pub type Signers<'a> = &'a [&'a [&'a [u8]]];

pub fn read(account: &AccountInfo) -> Result<state::Account> {
    require!(*account.owner == TOKEN, SeldaError::WrongTokenAccount);
    state::Account::unpack(&account.try_borrow_data()?).map_err(|_| error!(SeldaError::WrongTokenAccount))
}

pub fn is_missing(account: &AccountInfo) -> bool {
    *account.owner == System::id()
}

/// What `wallet` has of `mint` in `account`, which need not exist.
fn balance(account: &AccountInfo, wallet: &Pubkey, mint: &Pubkey) -> Result<u64> {
    if is_missing(account) {
        return Ok(0);
    }
    let tokens = read(account)?;
    require!(tokens.owner == *wallet && tokens.mint == *mint, SeldaError::WrongTokenAccount);
    Ok(tokens.amount)
}

pub fn require_holder(account: &AccountInfo, wallet: &Pubkey, mint: &Pubkey) -> Result<()> {
    require!(balance(account, wallet, mint)? == 1, SeldaError::NotHolder);
    Ok(())
}

pub fn require_funds(purse: &AccountInfo, wallet: &Pubkey, selda_mint: &Pubkey, amount: u64) -> Result<()> {
    require!(balance(purse, wallet, selda_mint)? >= amount, SeldaError::InsufficientSelda);
    Ok(())
}

/// Takes SELDA from a wallet that has signed.
pub fn charge<'info>(
    purse: &AccountInfo<'info>,
    to: &AccountInfo<'info>,
    wallet: &AccountInfo<'info>,
    selda_mint: &Pubkey,
    amount: u64,
) -> Result<()> {
    require_funds(purse, wallet.key, selda_mint, amount)?;
    transfer(purse, to, wallet, amount, &[])
}

pub fn transfer<'info>(
    from: &AccountInfo<'info>,
    to: &AccountInfo<'info>,
    owner: &AccountInfo<'info>,
    amount: u64,
    signers: Signers,
) -> Result<()> {
    if amount > 0 {
        let call = token::transfer(&TOKEN, from.key, to.key, owner.key, &[], amount)?;
        invoke_signed(&call, &[from.clone(), to.clone(), owner.clone()], signers)?;
    }
    Ok(())
}

/// Takes an NFT from a holder who has signed. An approval left on `held` would count again if the NFT came back.
pub fn hand_over<'info>(held: &AccountInfo<'info>, to: &AccountInfo<'info>, holder: &AccountInfo<'info>) -> Result<()> {
    const HAS_DELEGATE_AT: usize = 72;
    if held.try_borrow_data()?.get(HAS_DELEGATE_AT) == Some(&1) {
        invoke(&token::revoke(&TOKEN, held.key, holder.key, &[])?, &[held.clone(), holder.clone()])?;
    }
    transfer(held, to, holder, 1, &[])
}

/// Pays from the treasury, the fee account or the bid vault. Each is its own owner, so one signature opens one of them.
pub fn release<'info>(vault: &AccountInfo<'info>, to: &AccountInfo<'info>, amount: u64, seeds: &[&[u8]]) -> Result<()> {
    transfer(vault, to, vault, amount, &[seeds])
}

pub fn close<'info>(
    account: &AccountInfo<'info>,
    rent_to: &AccountInfo<'info>,
    owner: &AccountInfo<'info>,
    signers: Signers,
) -> Result<()> {
    let call = token::close_account(&TOKEN, account.key, rent_to.key, owner.key, &[])?;
    Ok(invoke_signed(&call, &[account.clone(), rent_to.clone(), owner.clone()], signers)?)
}

pub fn create_account<'info>(
    account: &AccountInfo<'info>,
    seeds: &[&[u8]],
    mint: &AccountInfo<'info>,
    owner: &Pubkey,
    payer: &AccountInfo<'info>,
) -> Result<()> {
    allocate(account, seeds, state::Account::LEN, &TOKEN, payer)?;
    Ok(invoke(&token::initialize_account3(&TOKEN, account.key, mint.key, owner)?, &[account.clone(), mint.clone()])?)
}

/// Metaplex wants an NFT's mint to have a freeze authority, which it takes over. SELDA has none.
pub fn create_mint<'info>(
    mint: &AccountInfo<'info>,
    seeds: &[&[u8]],
    decimals: u8,
    payer: &AccountInfo<'info>,
) -> Result<()> {
    allocate(mint, seeds, state::Mint::LEN, &TOKEN, payer)?;
    let call = token::initialize_mint2(&TOKEN, mint.key, &CONFIG, (decimals == 0).then_some(&CONFIG), decimals)?;
    Ok(invoke(&call, std::slice::from_ref(mint))?)
}

pub fn mint_to<'info>(
    mint: &AccountInfo<'info>,
    to: &AccountInfo<'info>,
    config: &AccountInfo<'info>,
    amount: u64,
) -> Result<()> {
    let call = token::mint_to(&TOKEN, mint.key, to.key, config.key, &[], amount)?;
    Ok(invoke_signed(&call, &[mint.clone(), to.clone(), config.clone()], &[CONFIG_SIGNER])?)
}

/// Anyone can send lamports to an address beforehand, and the system program's one-step creation then refuses it.
pub fn allocate<'info>(
    account: &AccountInfo<'info>,
    seeds: &[&[u8]],
    space: usize,
    program: &Pubkey,
    payer: &AccountInfo<'info>,
) -> Result<()> {
    let rent = Rent::get()?.minimum_balance(space);
    let accounts = [payer.clone(), account.clone()];
    if account.lamports() == 0 {
        let call = system_instruction::create_account(payer.key, account.key, rent, space as u64, program);
        return Ok(invoke_signed(&call, &accounts, &[seeds])?);
    }
    invoke(&system_instruction::transfer(payer.key, account.key, rent.saturating_sub(account.lamports())), &accounts)?;
    invoke_signed(&system_instruction::allocate(account.key, space as u64), &accounts, &[seeds])?;
    Ok(invoke_signed(&system_instruction::assign(account.key, program), &accounts, &[seeds])?)
}

/// What it takes to create a wallet's associated token account.
pub struct Opener<'a, 'info> {
    pub payer: &'a AccountInfo<'info>,
    pub system_program: &'a AccountInfo<'info>,
    pub token_program: &'a AccountInfo<'info>,
}

impl<'info> Opener<'_, 'info> {
    /// Makes sure that `wallet` will have what is sent to `account`, and returns the rent that the payer spent on that.
    ///
    /// A stranger may deliver only to the associated account, where the wallet looks. Another account of the wallet's
    /// will do if the wallet signs, or if `evidence` holds the associated account, frozen or given to a new owner.
    pub fn open(
        &self,
        account: &AccountInfo<'info>,
        wallet: &AccountInfo<'info>,
        mint: &AccountInfo<'info>,
        evidence: &[AccountInfo],
    ) -> Result<u64> {
        if is_missing(account) {
            let before = self.payer.lamports();
            self.create_associated(account, wallet, mint)?;
            return Ok(before - self.payer.lamports());
        }
        let is_usable = |tokens: state::Account| tokens.owner == *wallet.key && !tokens.is_frozen();
        let is_associated = |account: &AccountInfo| {
            bump_of(account.key, &[wallet.key.as_ref(), TOKEN.as_ref(), mint.key.as_ref()], &ASSOCIATED_TOKEN).is_some()
        };
        let is_lost = |shown: &AccountInfo| read(shown).is_ok_and(|tokens| !is_usable(tokens)) && is_associated(shown);
        let tokens = read(account)?;
        require!(tokens.mint == *mint.key, SeldaError::WrongTokenAccount);
        if !is_usable(tokens) {
            require!(is_associated(account), SeldaError::WrongTokenAccount);
            return err!(SeldaError::TokenAccountUnusable);
        }
        let is_expected = wallet.is_signer || is_associated(account) || evidence.iter().any(is_lost);
        require!(is_expected, SeldaError::WrongTokenAccount);
        Ok(0)
    }

    /// The associated token program refuses any address but the right one.
    fn create_associated(
        &self,
        account: &AccountInfo<'info>,
        wallet: &AccountInfo<'info>,
        mint: &AccountInfo<'info>,
    ) -> Result<()> {
        let accounts = [self.payer, account, wallet, mint, self.system_program, self.token_program].map(Clone::clone);
        let metas = accounts.iter().enumerate().map(|(index, account)| AccountMeta {
            pubkey: *account.key,
            is_signer: index == 0,
            is_writable: index < 2,
        });
        // The library's builder would derive the address a second time, at 1,500 compute units a try.
        let call = instruction::Instruction { program_id: ASSOCIATED_TOKEN, accounts: metas.collect(), data: vec![0] };
        Ok(invoke(&call, &accounts)?)
    }
}

/// Repays rent that `payer` advanced for an order's owner, from what the order holds above its own rent.
///
/// It moves lamports directly, so no call that is given either account may follow.
pub fn repay_rent(order: &AccountInfo, payer: &AccountInfo, advanced: u64) -> Result<()> {
    if advanced > 0 {
        let repaid = advanced.min(order.lamports().saturating_sub(Rent::get()?.minimum_balance(order.data_len())));
        order.sub_lamports(repaid)?;
        payer.add_lamports(repaid)?;
    }
    Ok(())
}
