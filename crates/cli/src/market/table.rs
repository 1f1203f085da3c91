//! Lays rows out as text. The JSON and the table come from one value, so they cannot disagree.

use anyhow::Result;
use chrono::{DateTime, SecondsFormat};
use serde_json::{Value, json};

use crate::Output;

/// Prints `{name: rows}`, or a table of the named fields.
pub fn print(output: Output, name: &str, columns: &[&str], rows: &[Value]) -> Result<()> {
    output.print(&json!({ name: rows }), || render(name, columns, rows))
}

/// A column that is empty in every row is left out.
pub fn render(name: &str, columns: &[&str], rows: &[Value]) -> String {
    if rows.is_empty() {
        return format!("No {name}.");
    }
    let mut lines = vec![String::new(); rows.len() + 1];
    for column in columns {
        let cells: Vec<String> = rows.iter().map(|row| cell(row, column)).collect();
        let Some(widest) = cells.iter().map(|cell| cell.chars().count()).max().filter(|&width| width > 0) else {
            continue;
        };
        let title = heading(column);
        let width = widest.max(title.len()) + 2;
        for (line, cell) in lines.iter_mut().zip(std::iter::once(title).chain(cells)) {
            *line += &format!("{cell:width$}");
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// `field=value` for each of the named fields that is set.
pub fn pairs(row: &Value, fields: &[&str]) -> Vec<String> {
    let cells = fields.iter().map(|field| (field, cell(row, field)));
    cells.filter(|(_, cell)| !cell.is_empty()).map(|(field, cell)| format!("{field}={cell}")).collect()
}

/// A field with a slash reaches into an object.
pub fn cell(row: &Value, field: &str) -> String {
    match row.pointer(&format!("/{field}")).unwrap_or(&Value::Null) {
        Value::Null | Value::Bool(false) => String::new(),
        Value::Bool(true) => "yes".into(),
        Value::String(text) => text.clone(),
        Value::Number(time) if matches!(field, "at" | "expiresAt" | "mintedAt") => time
            .as_i64()
            .and_then(|time| DateTime::from_timestamp(time, 0))
            .map_or_else(|| time.to_string(), |time| time.to_rfc3339_opts(SecondsFormat::Secs, true)),
        other => other.to_string(),
    }
}

fn heading(field: &str) -> String {
    let spaced = field.chars().flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain([c]));
    spaced.collect::<String>().replace('/', " ").to_uppercase()
}
