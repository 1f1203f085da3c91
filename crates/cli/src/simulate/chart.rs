//! Draws the simulation as an SVG: a day's flows, and the treasury's years, for each size of farm.

use std::fmt::Write;

use selda_protocol::Selda;

use super::Outcome;

const ROW: usize = 64;
const TOP: usize = 64;
const FLOWS_AT: f64 = 110.0;
const YEARS_AT: f64 = 590.0;

fn bar(svg: &mut String, (x, y): (f64, usize), width: f64, colour: &str, label: &str) -> std::fmt::Result {
    writeln!(svg, r#"<rect x="{x}" y="{y}" width="{width:.1}" height="14" fill="{colour}"/>"#)?;
    writeln!(svg, r#"<text x="{:.1}" y="{}">{label}</text>"#, x + width + 6.0, y + 12)
}

pub fn draw(outcomes: &[Outcome]) -> Result<String, std::fmt::Error> {
    let (mut svg, height) = (String::new(), TOP + ROW * outcomes.len());
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 840 {height}" font-family="sans-serif" font-size="13">"#
    )?;
    writeln!(svg, r#"<rect width="840" height="{height}" fill="white"/>"#)?;
    for (x, title) in [(12.0, "Farm"), (FLOWS_AT, "SELDA a day"), (YEARS_AT, "Years that the treasury lasts")] {
        writeln!(svg, r#"<text x="{x}" y="36" font-weight="bold">{title}</text>"#)?;
    }
    let most = outcomes.iter().map(|it| it.day.honest.max(it.day.farm).0).max().unwrap_or(0).max(1) as f64;
    let longest = outcomes.iter().filter_map(|it| it.years).fold(f64::MIN_POSITIVE, f64::max);
    for (row, Outcome { bots, day, years, .. }) in outcomes.iter().enumerate() {
        let y = TOP + row * ROW;
        writeln!(svg, r#"<text x="12" y="{}">{bots} bots</text>"#, y + 28)?;
        let flows = [
            (day.honest, "#2f7d4f", "to players"),
            (day.farm, "#b5462f", "to the farm"),
            (day.sinks, "#55627a", "spent"),
        ];
        for (place, (amount, colour, name)) in flows.into_iter().enumerate() {
            let label = format!("{} {name}", amount.0 / Selda::whole(1).0);
            bar(&mut svg, (FLOWS_AT, y + place * 16), amount.0 as f64 / most * 320.0, colour, &label)?;
        }
        let label = years.map_or("for ever".into(), |years| format!("{years:.1}"));
        bar(&mut svg, (YEARS_AT, y + 16), years.unwrap_or(longest) / longest * 180.0, "#c8921e", &label)?;
    }
    Ok(svg + "</svg>\n")
}
