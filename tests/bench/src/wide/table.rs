//! The table: what each feature costs at both sizes.

use clap::ValueEnum;

use super::Row;

#[derive(Clone, Copy)]
pub struct Cost {
    pub ms: Option<f64>,
    /// Of the relay, Postgres and the command, where enough is spent for `/proc` to count it.
    pub cpu_ms: Option<f64>,
}

impl Cost {
    pub fn each_of(self, count: usize) -> Self {
        let share = |all| all / count as f64;
        Self { ms: self.ms.map(share), cpu_ms: self.cpu_ms.map(share) }
    }
}

struct Line {
    row: Row,
    what: &'static str,
    unit: &'static str,
    costs: Vec<(usize, Cost)>,
}

pub struct Table {
    wanted: Vec<Row>,
    lines: Vec<Line>,
}

/// To about three digits.
fn figure(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize)
}

fn count(size: usize) -> String {
    if size < 1_000 { size.to_string() } else { format!("{},{:03}", count(size / 1_000), size % 1_000) }
}

fn pair(both: Option<(f64, f64)>) -> String {
    let Some((usual, large)) = both.filter(|(usual, _)| *usual > 0.0) else { return "| |".into() };
    format!("{} | {} | {:.1}", figure(usual), figure(large), large / usual)
}

impl Table {
    pub fn of(wanted: &[Row]) -> Self {
        Self { wanted: wanted.into(), lines: vec![] }
    }

    pub fn wants(&self, row: Row) -> bool {
        self.wanted.contains(&row)
    }

    pub fn wants_any(&self, fits: impl Fn(Row) -> bool) -> bool {
        self.wanted.iter().copied().any(fits)
    }

    /// Also shown at once on standard error, as progress. A step that ran only for the sake of a later row is left out.
    pub fn note(&mut self, row: Row, what: &'static str, (size, unit): (usize, &'static str), cost: Cost) {
        if !self.wants(row) {
            return;
        }
        let [ms, cpu] = [cost.ms, cost.cpu_ms].map(|ms| ms.map_or("-".into(), figure));
        eprintln!("{what}, {} {unit}: {ms} ms, {cpu} of CPU", count(size));
        match self.lines.iter_mut().find(|line| line.what == what) {
            Some(line) => line.costs.push((size, cost)),
            None => self.lines.push(Line { row, what, unit, costs: vec![(size, cost)] }),
        }
    }

    /// JSON has standard output to itself.
    pub fn print(mut self, beside_json: bool) {
        self.lines.sort_by_key(|line| line.row);
        let head = "| Row | What is timed | Usual size | ms | At × 10 | Ratio | CPU ms | At × 10 | Ratio |";
        let mut text = format!("{head}\n|{}", " --- |".repeat(9));
        for Line { row, what, unit, costs } in self.lines {
            let (&[(size, usual), (_, large)], Some(name)) = (&costs[..], row.to_possible_value()) else { continue };
            let (time, cpu) = (pair(usual.ms.zip(large.ms)), pair(usual.cpu_ms.zip(large.cpu_ms)));
            text += &format!("\n| `{}` | {what} | {} {unit} | {time} | {cpu} |", name.get_name(), count(size));
        }
        if beside_json { eprintln!("{text}") } else { println!("{text}") }
    }
}
