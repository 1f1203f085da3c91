//! Plots and their homes. A deed trades like any other NFT.

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use selda_client::{Colors, DEED_KIND, Filter, Plot, Pubkey, SeldaError, decode_key, decode_mint_supply};
use selda_protocol::Selda;
use serde_json::{Value, json};

use super::{
    input, listings,
    purses::Leg,
    table,
    trader::{Deal, Trader},
};

async fn read(trader: &Trader, number: u32) -> Result<Plot> {
    trader.chain.plot(number).await?.with_context(|| format!("there is no plot {number}"))
}

pub fn home_view(plot: u32, home: &selda_client::Home) -> selda_protocol::Home {
    let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
    let (primary_color, accent_color) = (hex(home.colors.primary), hex(home.colors.accent));
    selda_protocol::Home { plot, name: home.name.clone(), tier: home.tier, primary_color, accent_color }
}

/// Each plot's deed, unless it has none or the deed was burned.
async fn live_deeds(trader: &Trader, plots: &[Plot]) -> Result<Vec<Option<Pubkey>>> {
    let mints = trader.chain.accounts(&plots.iter().map(|plot| plot.deed).collect::<Vec<_>>()).await?;
    let is_live = mints.iter().map(|mint| mint.as_ref().and_then(decode_mint_supply).is_some_and(|supply| supply > 0));
    Ok(plots.iter().zip(is_live).map(|(plot, is_live)| plot.deed().filter(|_| is_live)).collect())
}

#[derive(Args)]
pub struct Plots {
    #[arg(long, value_parser = input::key)]
    area: Option<[u8; 24]>,
    /// Only those that the treasury sells
    #[arg(long)]
    for_sale: bool,
}

impl Plots {
    pub async fn run(self, trader: &Trader) -> Result<()> {
        let (in_area, deeds) = (Vec::from_iter(self.area.map(Filter::Kind)), [Filter::Kind(DEED_KIND)]);
        let (plots, listed) = tokio::try_join!(trader.chain.find::<Plot>(&in_area), trader.chain.listings(&deeds))?;
        let mut plots: Vec<Plot> = plots.into_iter().map(|(_, plot)| plot).collect();
        plots.sort_by_key(|plot| plot.number);
        let shown =
            plots.iter().zip(live_deeds(trader, &plots).await?).filter(|(_, deed)| !self.for_sale || deed.is_none());
        let rows = shown.map(|(plot, deed)| {
            let listing = listed.iter().find(|(_, listing)| Some(listing.mint) == deed);
            json!({
                "number": plot.number,
                "area": plot.area(),
                "price": Selda(plot.price),
                "forSale": deed.is_none(),
                "deed": deed.map(|deed| deed.to_string()),
                "home": (deed.is_some() && plot.home.is_built()).then(|| home_view(plot.number, &plot.home)),
                "listing": listing.map(|(_, listing)| listings::view(listing, trader.start.now)),
            })
        });
        let columns = ["number", "area", "price", "forSale", "deed", "listing/price", "home/tier", "home/name"];
        table::print(trader.output, "plots", &columns, &rows.collect::<Vec<Value>>())
    }
}

#[derive(Args)]
pub struct BuyPlot {
    /// The plot's number
    plot: u32,
    /// The most that you pay, in SELDA
    #[arg(long, value_name = "PRICE", allow_negative_numbers = true)]
    max_price: Selda,
}

impl BuyPlot {
    pub async fn plan(self, trader: &Trader) -> Result<Deal> {
        let Self { plot: number, max_price } = self;
        let plot = read(trader, number).await?;
        let is_free = live_deeds(trader, std::slice::from_ref(&plot)).await? == [None];
        ensure!(is_free, "plot {number} already has an owner; its deed is {}", plot.deed);
        let (price, deed) = (Selda(plot.price), trader.selda.addresses.deed(number, plot.deeds_issued));
        ensure!(price <= max_price, "the price is {price} SELDA, which is above your maximum of {max_price}");
        let buy = trader.selda.plot_buy(&trader.wallet()?, &plot, max_price.0);
        Ok(Deal {
            instructions: trader.route(vec![buy], &[Leg::Pay(price.0)]).await?,
            summary: format!("Purchase of plot {number} in {} for {price} SELDA, with the deed {deed}.", plot.area()),
            facts: json!({ "plot": number, "mint": deed.to_string(), "price": price }),
        })
    }
}

#[derive(Args)]
pub struct OfferPlot {
    /// The plot's number
    plot: u32,
    /// In SELDA
    #[arg(value_parser = input::price, allow_negative_numbers = true)]
    price: Selda,
    /// Needed for a new plot
    #[arg(long, value_parser = input::key)]
    area: Option<[u8; 24]>,
}

impl OfferPlot {
    pub async fn plan(self, trader: &Trader) -> Result<Deal> {
        let Self { plot: number, price, area } = self;
        let (admin, present) = (trader.wallet()?, trader.chain.plot(number).await?);
        let area = area.or(present.as_ref().map(|plot| plot.area));
        let area = area.with_context(|| format!("plot {number} is new, so it needs an --area"))?;
        let offer = match present {
            Some(_) => trader.selda.plot_update(&admin, number, area, price.0),
            None => trader.selda.plot_create(&admin, number, area, price.0),
        };
        Ok(Deal {
            instructions: vec![offer],
            summary: format!("Offer of plot {number} in {} at {price} SELDA.", decode_key(&area)),
            facts: json!({ "plot": number, "area": decode_key(&area), "price": price }),
        })
    }
}

#[derive(Subcommand)]
pub enum Home {
    /// Build a home of tier 1
    Build {
        plot: u32,
        #[arg(value_parser = input::home_name)]
        name: String,
        #[arg(long, value_name = "COLOR", value_parser = input::color, default_value = "#b5533c")]
        primary: [u8; 3],
        #[arg(long, value_name = "COLOR", value_parser = input::color, default_value = "#f2e3c6")]
        accent: [u8; 3],
        /// The most that you pay, in SELDA
        #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
        max_cost: Selda,
    },
    /// Rename it, free of charge
    Rename {
        plot: u32,
        #[arg(value_parser = input::home_name)]
        name: String,
    },
    /// Change either colour or both, free of charge
    #[command(visible_alias = "recolour")]
    Recolor {
        plot: u32,
        #[arg(long, value_name = "COLOR", value_parser = input::color, required_unless_present = "accent")]
        primary: Option<[u8; 3]>,
        #[arg(long, value_name = "COLOR", value_parser = input::color)]
        accent: Option<[u8; 3]>,
    },
    /// Raise its tier
    Upgrade {
        plot: u32,
        /// [default: the next]
        #[arg(long)]
        tier: Option<u8>,
        /// The most that you pay, in SELDA
        #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
        max_cost: Selda,
    },
}

impl Home {
    pub async fn plan(self, trader: &Trader) -> Result<Deal> {
        let (Self::Build { plot: number, .. }
        | Self::Rename { plot: number, .. }
        | Self::Recolor { plot: number, .. }
        | Self::Upgrade { plot: number, .. }) = self;
        let (selda, me, plot) = (&trader.selda, trader.wallet()?, read(trader, number).await?);
        let deed = plot.deed().with_context(|| format!("plot {number} has no owner; buy it with buy-plot"))?;
        match (&self, plot.home.is_built()) {
            (Self::Build { .. }, is_built) => ensure!(!is_built, SeldaError::HomeExists),
            (_, is_built) => ensure!(is_built, SeldaError::NoHome),
        }
        let cost_to = |tier: u8, max_cost: Selda| {
            let cost = plot.home.cost_to(tier, &trader.start.config.settings.home_costs);
            let cost = Selda(cost.context(SeldaError::InvalidTier)?);
            ensure!(cost <= max_cost, "the cost is {cost} SELDA, which is above your maximum of {max_cost}");
            Ok(cost)
        };

        let (mut home, mut cost) = (plot.home.clone(), Selda::ZERO);
        let change = match self {
            Self::Build { name, primary, accent, max_cost, .. } => {
                home = selda_client::Home { tier: 1, colors: Colors { primary, accent }, name };
                cost = cost_to(home.tier, max_cost)?;
                selda.home_build(&me, &plot, &home.name, home.colors, max_cost.0)
            }
            Self::Rename { name, .. } => {
                home.name = name;
                selda.home_rename(&me, &plot, &home.name)
            }
            Self::Recolor { primary, accent, .. } => {
                home.colors.primary = primary.unwrap_or(home.colors.primary);
                home.colors.accent = accent.unwrap_or(home.colors.accent);
                selda.home_recolor(&me, &plot, home.colors)
            }
            Self::Upgrade { tier, max_cost, .. } => {
                home.tier = tier.unwrap_or(home.tier.saturating_add(1));
                cost = cost_to(home.tier, max_cost)?;
                selda.home_upgrade(&me, &plot, home.tier, max_cost.0)
            }
        };
        let legs = Vec::from_iter([Leg::Hold(deed)].into_iter().chain((cost.0 > 0).then_some(Leg::Pay(cost.0))));
        let home = home_view(number, &home);
        let selda_protocol::Home { name, tier, primary_color, accent_color, .. } = &home;
        Ok(Deal {
            instructions: trader.route(vec![change], &legs).await?,
            summary: format!(
                "Home on plot {number}: {name}, tier {tier}, in {primary_color} and {accent_color}, for {cost} SELDA."
            ),
            facts: json!({ "home": home, "cost": cost }),
        })
    }
}
