//! The localnet's faucet, which holds the operator's allocation of SELDA.

use anchor_spl::token::spl_token;
use anyhow::{Result, bail};
use selda_client::{Chain, Keypair, Pubkey, Signature, Signer, TOKEN};
use selda_protocol::{Code, Notice, Selda, Sol};

use crate::{Relay, session::Session};

const FOR_FEES: Sol = Sol::whole(2);
/// What the button in the game gives: enough for any plot.
const HELPING: Selda = Selda::whole(1000);

/// Sends a wallet SOL for fees, and `amount` of SELDA.
pub async fn pour(chain: &Chain, faucet: &Keypair, wallet: &Pubkey, amount: Selda) -> Result<Signature> {
    let (deployment, from) = (chain.deployment().await?, faucet.pubkey());
    let held = Selda(chain.tokens(&deployment.purse(&from)).await?.map_or(0, |tokens| tokens.amount));
    if held < amount {
        bail!(Code::BudgetSpent.because(format!("The faucet holds only {held} SELDA.")));
    }
    let instructions = [
        super::transfer_sol(&from, wallet, FOR_FEES),
        deployment.purse_open(&from, wallet),
        spl_token::instruction::transfer(
            &TOKEN,
            &deployment.purse(&from),
            &deployment.purse(wallet),
            &from,
            &[],
            amount.0,
        )?,
    ];
    Ok(chain.send(&instructions, faucet).await?)
}

pub(crate) async fn request(relay: &Relay, session: &Session) -> Result<()> {
    let faucet =
        relay.config.faucet.as_ref().ok_or_else(|| Code::NotAllowed.because("Only a localnet has a faucet."))?;
    let signature = pour(&relay.chain.rpc, faucet, &session.wallet("use the faucet")?, HELPING).await?;
    session.send(&Notice::Faucet { amount: HELPING, signature: signature.to_string() });
    Ok(())
}
