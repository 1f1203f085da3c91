//! Tidies the text that players type: names, colours, chat and the keys of content.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_segmentation::UnicodeSegmentation;

use crate::{Code, Refusal};

pub const NAME_LENGTH: std::ops::RangeInclusive<usize> = 2..=20;
pub const CHAT_LENGTH: usize = 280;
/// Bounds stacks of combining marks, which count as one character however tall they grow.
const CODE_POINTS_PER_CHARACTER: usize = 10;

/// Marks that reorder or hide the text round them. Joiners are not among them: several scripts and emoji need those.
fn is_hidden(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}')
        || (c.is_control() && !c.is_whitespace())
}

/// Marks that change how neighbours are drawn but not what they are.
fn is_joiner(c: char) -> bool {
    matches!(c, '\u{34f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}')
}

/// One line in composed form, with single spaces.
fn tidy(text: &str) -> String {
    let visible: String = text.chars().filter(|&c| !is_hidden(c)).nfc().collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The number of characters that a reader sees, or `None` if one is absurdly stacked.
fn length(text: &str) -> Option<usize> {
    text.graphemes(true)
        .try_fold(0, |count, seen| (seen.chars().count() <= CODE_POINTS_PER_CHARACTER).then_some(count + 1))
}

pub fn name(typed: &str) -> Result<String, Refusal> {
    let name = tidy(typed);
    if !length(&name).is_some_and(|length| NAME_LENGTH.contains(&length)) {
        return Err(Code::BadName.because("A name has 2 to 20 characters."));
    }
    if !name.chars().any(|c| c.is_alphanumeric() && !is_combining_mark(c)) {
        return Err(Code::BadName.because("A name needs a letter or a digit."));
    }
    Ok(name)
}

/// What makes a name unique: "Zoë", "ZOË" and "Ｚｏë" are one name.
pub fn name_key(name: &str) -> String {
    let plain: String = name.nfkc().filter(|&c| !is_joiner(c)).collect();
    plain.to_uppercase().to_lowercase().nfkc().collect()
}

pub fn chat(typed: &str) -> Result<String, Refusal> {
    let text = tidy(typed);
    match length(&text) {
        Some(0) => Err(Code::BadMessage.because("There is nothing to say.")),
        Some(1..=CHAT_LENGTH) => Ok(text),
        _ => Err(Code::BadMessage.because(format!("A chat message has at most {CHAT_LENGTH} characters."))),
    }
}

/// `#rrggbb` in lower case, from three or six hex digits with or without the `#`.
pub fn color(typed: &str) -> Result<String, Refusal> {
    let digits = typed.trim().trim_start_matches('#').to_ascii_lowercase();
    match digits.len() {
        3 | 6 if digits.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
            let repeat = 6 / digits.len();
            Ok(std::iter::once('#').chain(digits.chars().flat_map(|c| std::iter::repeat_n(c, repeat))).collect())
        }
        _ => Err(Code::BadMessage.because("A colour is written as #rrggbb.")),
    }
}

/// The key of an item, hero or area: "Thorn Blade" means `thorn_blade`.
pub fn key(typed: &str) -> String {
    tidy(typed).to_lowercase().replace(' ', "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_work_in_any_script() {
        for typed in ["Zoë", "李雷", "Ωμέγα", "محمد", "<b>Al</b>", "O'Neil 2", "नमस्ते"] {
            assert_eq!(name(typed).as_deref(), Ok(typed));
        }
        assert_eq!(name("  Zoe\u{308}\t the\r\nBold\u{202e}\0").as_deref(), Ok("Zoë the Bold"));
    }

    #[test]
    fn names_outside_the_limits_are_refused() {
        let tower = format!("ab{}", "\u{301}".repeat(30));
        for typed in ["", "a", " a ", "--", "\u{3164}\u{3164}", &"x".repeat(21), &tower] {
            assert_eq!(name(typed).unwrap_err().error, Code::BadName, "{typed:?}");
        }
        assert!(name(&"é".repeat(20)).is_ok());
    }

    #[test]
    fn names_that_read_alike_share_a_key() {
        for twin in ["ZOË", "Ｚｏë", "zoe\u{308}", "Z\u{200d}oë"] {
            assert_eq!(name_key(twin), name_key("Zoë"), "{twin}");
        }
        assert_eq!(name_key("Straße"), name_key("STRASSE"));
        assert_ne!(name_key("Zoe"), name_key("Zoë"));
    }

    #[test]
    fn colours_and_keys_are_read_as_typed() {
        assert_eq!(color(" #FA0 ").as_deref(), Ok("#ffaa00"));
        assert_eq!(color("12AB9f").as_deref(), Ok("#12ab9f"));
        assert!(color("red").is_err() && color("#12345").is_err() && color("ééé").is_err());
        assert_eq!(key(" Thorn  Blade\r\n"), "thorn_blade");
    }

    #[test]
    fn chat_is_one_bounded_line() {
        assert_eq!(chat("hi\r\n<i>you</i> 👩‍👩‍👧").as_deref(), Ok("hi <i>you</i> 👩‍👩‍👧"));
        assert!(chat(" \n").is_err() && chat(&"x".repeat(281)).is_err() && chat(&"é".repeat(280)).is_ok());
    }
}
