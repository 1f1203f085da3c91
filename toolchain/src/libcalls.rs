//! Refuses a program that calls a 128-bit routine other than the image's own.
//!
//! The stock routines link without complaint and then corrupt memory; see `image/src/libcalls.rs`.

use std::{collections::BTreeSet, ffi::CStr};

use crate::Result;

const SUPPLIED: &[&str] = &["__multi3", "__udivti3", "__umodti3"];

const SECTION_SIZE: usize = 64;
const SYMBOL_SIZE: usize = 24;
const RELOCATION_SIZE: usize = 16;
const SHT_REL: usize = 9;

/// Checks the ELF object that LLVM emits, in which every call to a named routine has a relocation.
pub fn check(object: &[u8]) -> Result {
    let referenced = referenced(object).ok_or("the linker's object file is not the ELF that was expected")?;
    let refused: Vec<&str> = referenced.into_iter().filter(|name| is_wide(name) && !SUPPLIED.contains(name)).collect();
    if refused.is_empty() {
        return Ok(());
    }
    Err(format!(
        "the program calls {}, which toolchain/image does not supply: avoid signed 128-bit division and 128-bit floats",
        refused.join(", ")
    )
    .into())
}

/// Runtime routines are named for their operands: `ti` is a 128-bit integer and `tf` a 128-bit float.
fn is_wide(name: &str) -> bool {
    let Some(routine) = name.strip_prefix("__").filter(|rest| !rest.contains('_')) else { return false };
    let operands = routine.trim_end_matches(|c: char| c.is_ascii_digit()).as_bytes();
    operands.rchunks(2).take(2).any(|mode| mode == b"ti" || mode == b"tf")
}

/// The names of all symbols that a relocation points to.
fn referenced(elf: &[u8]) -> Option<BTreeSet<&str>> {
    let headers = elf.starts_with(b"\x7fELF\x02\x01").then(|| elf.get(number(elf, 0x28, 8)?..))??;
    let sections: Vec<&[u8]> = headers.chunks_exact(SECTION_SIZE).take(number(elf, 0x3c, 2)?).collect();
    let contents = |section: &[u8]| elf.get(number(section, 0x18, 8)?..)?.get(..number(section, 0x20, 8)?);
    let linked = |section: &[u8]| sections.get(number(section, 0x28, 4)?).copied();

    let mut names = BTreeSet::new();
    for section in sections.iter().filter(|section| number(section, 4, 4) == Some(SHT_REL)) {
        let symbols = linked(section)?;
        let strings = contents(linked(symbols)?)?;
        for relocation in contents(section)?.chunks_exact(RELOCATION_SIZE) {
            let name = number(contents(symbols)?, number(relocation, 12, 4)? * SYMBOL_SIZE, 4)?;
            names.insert(CStr::from_bytes_until_nul(strings.get(name..)?).ok()?.to_str().ok()?);
        }
    }
    // Any program refers to something, so finding nothing means that the format has changed.
    (!names.is_empty()).then_some(names)
}

fn number(bytes: &[u8], at: usize, width: usize) -> Option<usize> {
    Some(bytes.get(at..)?.get(..width)?.iter().rev().fold(0, |value, &byte| (value << 8) | usize::from(byte)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An object that defines `__modti3` without calling it, and calls `name`.
    fn object_calling(name: &str) -> Vec<u8> {
        let strings = format!("__modti3\0{name}\0").into_bytes();
        let mut symbols = vec![0; 2 * SYMBOL_SIZE];
        symbols[SYMBOL_SIZE] = 9;
        let mut relocation = vec![0; RELOCATION_SIZE];
        relocation[12] = 1;

        let mut elf = vec![0; 4 * SECTION_SIZE];
        elf[..6].copy_from_slice(b"\x7fELF\x02\x01");
        (elf[0x28], elf[0x3c]) = (SECTION_SIZE as u8, 3);
        for (index, (kind, contents)) in [(3, strings), (2, symbols), (SHT_REL as u8, relocation)].iter().enumerate() {
            let (header, offset) = ((index + 1) * SECTION_SIZE, elf.len() as u64);
            elf[header + 4] = *kind;
            elf[header + 0x18..][..8].copy_from_slice(&offset.to_le_bytes());
            elf[header + 0x20] = contents.len() as u8;
            elf[header + 0x28] = index.saturating_sub(1) as u8;
            elf.extend(contents);
        }
        elf
    }

    #[test]
    fn only_the_supplied_wide_routines_may_be_called() {
        for name in ["__multi3", "__udivti3", "__umodti3", "__muldf3", "__floatundidf", "memcpy", "__bpf_trap"] {
            assert!(check(&object_calling(name)).is_ok(), "{name}");
        }
        for name in ["__divti3", "__modti3", "__muloti4", "__ashlti3", "__floatuntidf", "__fixdfti", "__addtf3"] {
            assert!(check(&object_calling(name)).unwrap_err().to_string().contains(name), "{name}");
        }
    }

    #[test]
    fn an_object_that_cannot_be_read_is_refused() {
        let object = object_calling("memcpy");
        assert!((0..object.len()).all(|length| check(&object[..length]).is_err()));
    }
}
