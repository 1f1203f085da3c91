//! Mutations of every instruction's data, and of the voucher's signature before it.
#[path = "../../../stack/tests/stack/fuzz/rounds.rs"]
mod rounds;

use anchor_lang::solana_program::instruction::error::InstructionError::{Custom, ProgramFailedToComplete};
use rounds::Rounds;
use selda_program_tests::*;
use solana_transaction_error::TransactionError;

/// About how many steps the tour has, which share a long run's time.
const STEPS: u32 = 35;
/// Borsh makes room for a text before it reads it, so a length beyond the heap aborts these instead.
const WITH_TEXT: [&str; 5] = ["initialize", "base_uri_set", "item_mint", "home_build", "home_rename"];

#[test]
fn mutated_data_is_refused_by_name_and_never_stretches_a_voucher() {
    tour(|game, step| {
        let (mut rounds, sound) = (Rounds::new(40, STEPS), &step.instruction.data);
        while rounds.another() {
            let (mut instructions, spared) = (step.instructions(), *rounds.pick(&[0, 8, 8, 8]));
            let last = instructions.len() - 1;
            let place = last - *rounds.pick(&[0, 0, step.before.len()]);
            let (start, rest) = instructions[place].data.split_at(spared.min(sound.len()));
            instructions[place].data = [start, &rounds.bytes(rest)].concat();
            let data = &instructions[last].data;
            match game.rehearse(&instructions, &[step.signer]) {
                Ok(_) => assert!(step.before.is_empty() || data.starts_with(sound), "{}: {data:?}", step.name),
                Err(Failure { error: TransactionError::InstructionError(_, ProgramFailedToComplete), .. })
                    if WITH_TEXT.contains(&step.name) => {}
                Err(Failure { error, logs }) => assert!(
                    matches!(error, TransactionError::InstructionError(_, Custom(_))),
                    "{}: {data:?}: {error:?}\n{}",
                    step.name,
                    logs.join("\n")
                ),
            }
        }
    });
}
