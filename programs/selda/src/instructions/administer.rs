//! What the admin changes in Config alone.
use super::prelude::*;
use crate::text;

#[derive(Accounts)]
pub struct Administer<'info> {
    pub admin: Signer<'info>,
    #[account(mut, address = CONFIG, has_one = admin @ SeldaError::NotAdmin)]
    pub config: Box<Account<'info, Config>>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn pause_set(ctx: Context<Administer>, paused: bool) -> Result<()> {
    ctx.accounts.config.paused = paused;
    emit_cpi!(PauseChanged { paused });
    Ok(())
}

pub(crate) fn relay_rotate(ctx: Context<Administer>, relay: Pubkey) -> Result<()> {
    require!(relay != Pubkey::default(), SeldaError::EmptyKey);
    ctx.accounts.config.relay = relay;
    emit_cpi!(RelayRotated { relay });
    Ok(())
}

pub(crate) fn base_uri_set(ctx: Context<Administer>, base_uri: String) -> Result<()> {
    text::check_base_uri(&base_uri)?;
    ctx.accounts.config.base_uri.clone_from(&base_uri);
    emit_cpi!(BaseUriChanged { base_uri });
    Ok(())
}

pub(crate) fn admin_propose(ctx: Context<Administer>, successor: Option<Pubkey>) -> Result<()> {
    require!(successor != Some(Pubkey::default()), SeldaError::EmptyKey);
    ctx.accounts.config.successor = successor.unwrap_or_default();
    emit_cpi!(AdminProposed { successor });
    Ok(())
}

/// Applying any settings, the present ones included, drops a proposal.
pub(crate) fn settings_update(ctx: Context<Administer>, settings: Settings) -> Result<()> {
    settings.check()?;
    let (config, now) = (&mut ctx.accounts.config, Clock::get()?.unix_timestamp);
    if settings.loosens(&config.settings) && config.settings.admin_delay_seconds > 0 {
        if settings != config.proposed_settings {
            let ready_at = config.after_delay(now);
            (config.proposed_settings, config.proposed_ready_at) = (settings, ready_at);
            emit_cpi!(SettingsProposed { settings, ready_at });
            return Ok(());
        }
        require!(now >= config.proposed_ready_at, SeldaError::DelayNotOver);
    }
    config.apply(settings, now);
    emit_cpi!(SettingsChanged { settings });
    Ok(())
}
