//! A population selling its hauls, hour by hour, under the relay's budgets and prices.

use selda_protocol::Selda;
use selda_world::economy::{HOUR_SECONDS, Supply};
use serde::Serialize;

use super::hauls::Haul;

/// Everyone sells this often in an hour, each at moments of their own.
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
    pub paced_percent: u8,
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
    second: u32,
}

impl Hour<'_> {
    fn supply(&self) -> Supply {
        Supply::new(Selda(self.left), self.setting.world_per_hour, self.setting.paced_percent, self.second)
    }

    fn pay(&mut self, wallet: &mut Wallet, amount: u64) -> u64 {
        let amount = amount.min(self.left).min(self.setting.wallet_per_day.0 - wallet.today);
        (self.left, wallet.today, wallet.balance) =
            (self.left - amount, wallet.today + amount, wallet.balance + amount);
        amount
    }

    fn sell(&mut self, wallet: &mut Wallet, loot: u64) -> u64 {
        self.pay(wallet, self.supply().price(Selda(loot)).0)
    }

    fn release(&mut self, wallet: &mut Wallet) -> u64 {
        let allowed = self.supply().releasable().0;
        let paid = self.pay(wallet, wallet.waiting.min(allowed));
        wallet.waiting -= paid;
        paid
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Seller {
    Bot(usize),
    Player(usize),
}

/// Spreads both kinds evenly over a round, in 3,600ths of it. In a tie the bot is first.
fn in_turn(players: impl ExactSizeIterator<Item = usize>, bots: usize) -> Vec<(u32, Seller)> {
    let (moment, count) = (|turn: usize, of: usize| (turn * HOUR_SECONDS as usize / of) as u32, players.len());
    let players = players.enumerate().map(|(turn, place)| (moment(turn, count), Seller::Player(place)));
    let mut sellers: Vec<_> = players.chain((0..bots).map(|bot| (moment(bot, bots), Seller::Bot(bot)))).collect();
    sellers.sort_unstable();
    sellers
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
            let mut hour = Hour { setting, left: setting.world_per_hour.0, second: 0 };
            let sellers = in_turn((hour_of_day..players.len()).step_by(24), bots.len());
            for (round, &(moment, seller)) in (0..ROUNDS).flat_map(|round| sellers.iter().map(move |it| (round, it))) {
                hour.second = (round as u32 * HOUR_SECONDS + moment) / ROUNDS as u32;
                let place = match seller {
                    Seller::Player(place) => place,
                    Seller::Bot(place) => {
                        let wallet = &mut bots[place];
                        *wallet = if wallet.today == setting.wallet_per_day.0 { Wallet::default() } else { *wallet };
                        day.farm.0 += hour.sell(wallet, best / ROUNDS);
                        continue;
                    }
                };
                let (wallet, age) = (&mut players[place], (place as u64 / 24 + u64::from(number)) % career);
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
        run(&Setting { players: 240, bots, wallet_per_day, world_per_hour, paced_percent: 75 }, &[haul], 1)[0]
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
                day.honest.0 + day.farm.0 <= Selda::whole(24 * 10_000).0 && day.honest > Selda::whole(1000),
                "{bots}: {day:?}"
            );
        }
    }
}
