//! A population selling its hauls, hour by hour, under the relay's budgets and prices.

use selda_protocol::Selda;
use selda_world::economy::{hub_price, releasable};
use serde::Serialize;

use super::hauls::Haul;

/// Everyone sells this often in an hour, so that falling prices are felt within it.
const ROUNDS: u64 = 6;
/// An honest player plays one hour a day, at this share of a bot's pace, in hundredths.
const HUMAN_PACE: u64 = 50;
/// The days that they spend in each world. After the last they leave, and a newcomer takes their place.
const DAYS_PER_WORLD: u64 = 7;

pub struct Setting {
    pub players: u32,
    pub bots: u32,
    pub wallet_per_day: Selda,
    pub world_per_hour: Selda,
}

/// All in millionths.
#[derive(Clone, Copy, Default)]
struct Wallet {
    balance: u64,
    waiting: u64,
    today: u64,
    wants: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Day {
    pub honest: Selda,
    pub farm: Selda,
    pub sinks: Selda,
}

struct Hour<'a> {
    setting: &'a Setting,
    left: u64,
}

impl Hour<'_> {
    fn pay(&mut self, wallet: &mut Wallet, amount: u64) -> u64 {
        let amount = amount.min(self.left).min(self.setting.wallet_per_day.0 - wallet.today);
        (self.left, wallet.today, wallet.balance) =
            (self.left - amount, wallet.today + amount, wallet.balance + amount);
        amount
    }

    fn sell(&mut self, wallet: &mut Wallet, loot: u64) -> u64 {
        self.pay(wallet, hub_price(Selda(loot), Selda(self.left), self.setting.world_per_hour).0)
    }

    fn release(&mut self, wallet: &mut Wallet) -> u64 {
        let allowed = releasable(Selda(self.left), self.setting.world_per_hour).0;
        let paid = self.pay(wallet, wallet.waiting.min(allowed));
        wallet.waiting -= paid;
        paid
    }
}

/// Honest players are spread evenly over the hours and over their careers. Each bot farms the best world all day, and
/// takes a fresh wallet whenever one has had its day's budget.
pub fn run(setting: &Setting, hauls: &[Haul], days: u32) -> Vec<Day> {
    let career = DAYS_PER_WORLD * hauls.len() as u64;
    let best = hauls.iter().map(|haul| haul.loot.0).max().unwrap_or(0);
    let mut players = vec![Wallet::default(); setting.players as usize];
    let mut bots = vec![Wallet::default(); setting.bots as usize];
    let day = |number: u32| {
        let mut day = Day::default();
        for hour_of_day in 0..24 {
            let mut hour = Hour { setting, left: setting.world_per_hour.0 };
            for round in 0..ROUNDS {
                // The farm is never late.
                for wallet in &mut bots {
                    if wallet.today == setting.wallet_per_day.0 {
                        *wallet = Wallet::default();
                    }
                    day.farm.0 += hour.sell(wallet, best / ROUNDS);
                }
                for (place, wallet) in players.iter_mut().enumerate().skip(hour_of_day).step_by(24) {
                    let age = (place as u64 / 24 + u64::from(number)) % career;
                    let haul = &hauls[(age / DAYS_PER_WORLD) as usize];
                    if round == 0 {
                        *wallet = if age == 0 { Wallet::default() } else { Wallet { today: 0, ..*wallet } };
                        wallet.waiting += haul.daily.0 + haul.quests.0 / DAYS_PER_WORLD;
                        wallet.wants += haul.potions.0 + haul.wants.0 / DAYS_PER_WORLD;
                    }
                    day.honest.0 += hour.release(wallet) + hour.sell(wallet, haul.loot.0 * HUMAN_PACE / 100 / ROUNDS);
                    let spent = wallet.wants.min(wallet.balance);
                    (wallet.wants, wallet.balance) = (wallet.wants - spent, wallet.balance - spent);
                    day.sinks.0 += spent;
                }
            }
        }
        day
    };
    (0..days).map(day).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day_with(bots: u32) -> Day {
        let [loot, potions, quests, daily, wants] = [600, 10, 70, 30, 140].map(Selda::whole);
        let (wallet_per_day, world_per_hour) = (Selda::whole(200), Selda::whole(10_000));
        let haul = Haul { world: String::new(), loot, potions, quests, daily, wants };
        run(&Setting { players: 240, bots, wallet_per_day, world_per_hour }, &[haul], 1)[0]
    }

    #[test]
    fn alone_each_player_gets_the_days_budget() {
        let expected = Day { honest: Selda::whole(240 * 200), farm: Selda::ZERO, sinks: Selda::whole(240 * 30) };
        assert_eq!(day_with(0), expected);
    }

    #[test]
    fn no_farm_passes_the_worlds_budget_or_shuts_others_out() {
        for bots in [1, 30, 300] {
            let day = day_with(bots);
            assert!(
                day.honest.0 + day.farm.0 <= Selda::whole(24 * 10_000).0 && day.honest > Selda::ZERO,
                "{bots}: {day:?}"
            );
        }
    }
}
