//! The figures of a run, and their goals.

use anyhow::{Context, Result};
use serde_json::{Map, Value};

const AT_LEAST: [(&str, f64); 8] = [
    ("field_cpu", 2.5),
    ("hub_cpu", 3.0),
    ("field_bytes", 3.0),
    ("hub_bytes", 20.0),
    ("memory", 2.0),
    ("freshness", 0.95),
    ("growth", 0.85),
    ("ledger", 5.0),
];
const AT_MOST: [(&str, f64); 2] = [("download", 1.2), ("frame", 0.25)];

#[derive(Default)]
pub struct Figures(Map<String, Value>);

impl Figures {
    /// Also shown at once on standard error, as progress.
    pub fn note(&mut self, name: &str, value: impl Into<Value>) {
        let value = value.into();
        eprintln!("{name}: {value}");
        self.0.insert(name.into(), value);
    }

    pub fn ratio(&mut self, name: &str, over: Option<f64>, under: Option<f64>) -> Result<()> {
        let ratio = over.zip(under).map(|(over, under)| over / under).filter(|ratio| ratio.is_finite());
        self.note(name, (ratio.with_context(|| format!("nothing was measured for {name}"))? * 1000.0).round() / 1000.0);
        Ok(())
    }

    pub fn print(self, as_json: bool) {
        if as_json {
            return println!("{}", Value::Object(self.0));
        }
        let are_ticks_late = self.0.get("ticks_on_time").and_then(Value::as_f64).is_some_and(|share| share < 0.99);
        for (goals, sign) in [(&AT_LEAST[..], '≥'), (&AT_MOST[..], '≤')] {
            for &(name, goal) in goals {
                let Some(figure) = self.0.get(name).and_then(Value::as_f64) else { continue };
                let is_met = if sign == '≥' { figure >= goal } else { figure <= goal };
                let verdict = match is_met {
                    true if name == "growth" && are_ticks_late => "missed: under 99% of ticks were on time",
                    true => "met",
                    false => "missed",
                };
                println!("{name:<12} {figure:>7.2}  {sign} {goal:<5} {verdict}");
            }
        }
        for (name, cost) in self.0.get("compute_units").and_then(Value::as_object).into_iter().flatten() {
            println!("{name}: {} compute units, of a budget of {}", cost["median"], cost["budget"]);
        }
    }
}
