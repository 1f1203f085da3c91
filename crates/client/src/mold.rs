//! Makes the program for any address without a compiler, from two builds of it for other addresses.
//!
//! The compiler copies the program's address, and six addresses and bumps that follow from it, into the code. Two
//! builds differ in those copies alone, and the pair of bytes at each difference tells which byte was copied there.
use crate::{Error, Pubkey, Result, addresses::FIXED_SEEDS};
use std::collections::HashMap;

/// A build of the program. Its six bumps must all differ, or the compiler stores two of them as one.
pub struct Mold {
    pub address: Pubkey,
    pub code: Vec<u8>,
}

/// Every byte that depends on the address.
fn constants(program: &Pubkey) -> Vec<u8> {
    let mut bytes = program.to_bytes().to_vec();
    for (address, bump) in FIXED_SEEDS.map(|seed| Pubkey::find_program_address(&[seed], program)) {
        bytes.extend(address.to_bytes());
        bytes.push(bump);
    }
    bytes
}

/// Refuses molds with any difference that the addresses do not explain.
pub fn cast([first, second]: &[Mold; 2], address: &Pubkey) -> Result<Vec<u8>> {
    let unfit = || Error::Invalid("The two molds are not builds of one program that differ only by address".into());
    let (pairs, wanted) = (constants(&first.address).into_iter().zip(constants(&second.address)), constants(address));
    let meanings: HashMap<(u8, u8), u8> = pairs.zip(wanted.iter().copied()).filter(|((a, b), _)| a != b).collect();
    if meanings.len() != wanted.len() || first.code.len() != second.code.len() || first.code == second.code {
        return Err(unfit());
    }
    let byte = |(&a, &b)| if a == b { Ok(a) } else { meanings.get(&(a, b)).copied().ok_or_else(unfit) };
    first.code.iter().zip(&second.code).map(byte).collect()
}
