//! `selda bots`: a bounded crowd of guests, to see what a relay of your own can carry.

use std::{net::IpAddr, sync::Arc, time::Duration};

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use selda_crowd::{Crowd, Guests, MOST_BOTS, SETTLE};

use crate::{Output, serve};

#[derive(Args)]
pub struct Bots {
    /// The relay's address. Each bot leaves a guest and a character in its database
    #[arg(long, default_value = "127.0.0.1")]
    host: IpAddr,
    /// The relay's own port, behind any TLS proxy
    #[arg(long, default_value_t = 7777)]
    port: u16,
    /// How many bots
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=i64::from(MOST_BOTS)))]
    count: u32,
    /// How long to measure, once all have arrived and spread out
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Where they play: an area that is open to a new character
    #[arg(long, default_value = "greenwood")]
    area: String,
    /// The percentage that keeps walking
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(0..=100))]
    moving: u32,
}

impl Bots {
    pub async fn run(self, output: Output) -> Result<()> {
        let stop = serve::prepare_process()?;
        let url = format!("ws://{}/ws", std::net::SocketAddr::new(self.host, self.port));
        let mut crowd = Crowd::new(Arc::new(Guests::new(&url, &self.area.trim().to_lowercase())), self.moving);
        let playing = async {
            crowd.grow_to(self.count).await?;
            eprintln!("{} bots have arrived.", self.count);
            crowd.watch(SETTLE).await?;
            crowd.watch(Duration::from_secs(self.seconds)).await
        };
        let report = tokio::select! {
            report = playing => report?,
            () = stop => bail!("stopped before the time was up"),
        };
        output.print(&report, || {
            let delays = report.told_median_ms.zip(report.told_p99_ms);
            format!(
                "Each bot was sent {:.0} bytes a second. Another was told of {} of their {} turns{}.",
                report.bytes_per_second,
                report.turns_told,
                report.turns,
                delays
                    .map(|(median, p99)| format!(": half within {median:.0} ms, 99% within {p99:.0} ms"))
                    .unwrap_or_default()
            )
        })
    }
}
