//! The rules for names, content keys and URIs.
use crate::error::SeldaError;
use anchor_lang::prelude::*;

pub const MAX_NAME: usize = 32;
/// Leaves room for the longest path within Metaplex's 200 bytes.
pub const MAX_BASE_URI: usize = 128;

/// An item's kind or a plot's area as it is stored: padded with zeros.
pub fn encode_key(text: &str) -> Result<[u8; 24]> {
    let mut key = [0; 24];
    key.get_mut(..text.len()).ok_or(SeldaError::InvalidContentKey)?.copy_from_slice(text.as_bytes());
    require!(!text.contains('\0'), SeldaError::InvalidContentKey);
    check_key(&key)?;
    Ok(key)
}

/// The text of a stored key. Bytes that the program would refuse read as empty.
pub fn decode_key(key: &[u8; 24]) -> &str {
    let length = key.iter().position(|&byte| byte == 0).unwrap_or(key.len());
    std::str::from_utf8(&key[..length]).unwrap_or_default()
}

/// A key becomes part of a URI, and has one spelling so that filters find every copy.
pub fn check_key(key: &[u8; 24]) -> Result<()> {
    let length = key.iter().take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')).count();
    require!(length > 0 && key[length..].iter().all(|&byte| byte == 0), SeldaError::InvalidContentKey);
    Ok(())
}

/// Line separators and direction overrides count as control characters: they would rearrange the text around a name.
pub fn check_name(name: &str) -> Result<()> {
    let is_control = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    require!(name.len() <= MAX_NAME && !name.trim().is_empty() && !name.contains(is_control), SeldaError::InvalidName);
    Ok(())
}

pub fn check_base_uri(uri: &str) -> Result<()> {
    let is_url = uri.contains("://") && !uri.ends_with('/') && uri.bytes().all(|byte| byte.is_ascii_graphic());
    require!(is_url && uri.len() <= MAX_BASE_URI, SeldaError::InvalidBaseUri);
    Ok(())
}

pub fn selda_uri(base: &str) -> String {
    format!("{base}/selda.json")
}

pub fn collection_uri(base: &str) -> String {
    format!("{base}/collection.json")
}
