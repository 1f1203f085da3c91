//! The second step of a hand-over, which proves that the new key can sign.
use super::prelude::*;

#[derive(Accounts)]
pub struct AdminAccept<'info> {
    pub successor: Signer<'info>,
    #[account(mut, address = CONFIG, has_one = successor @ SeldaError::NotSuccessor)]
    pub config: Box<Account<'info, Config>>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<AdminAccept>) -> Result<()> {
    let config = &mut ctx.accounts.config;
    let admin = std::mem::take(&mut config.successor);
    config.admin = admin;
    emit_cpi!(AdminChanged { admin });
    Ok(())
}
