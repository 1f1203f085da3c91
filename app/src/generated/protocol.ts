// Generated from crates/protocol by `./selda generate`.

/**
 * `player` is a character's name, a wallet or a player's id. A `duration` reads like `30m`, `12h` or `7 days`.
 */
export type AdminAction = { "action": "grant", wallet: string, amount: Selda, } | { "action": "give", wallet: string, item: string, quantity: number, } | { "action": "end-season", season: number, } | { "action": "release", id: string, } | { "action": "forfeit", id: string, } | { "action": "resolve", id: string, } | { "action": "mute", player: string, duration: string, } | { "action": "unmute", player: string, } | { "action": "ban", player: string, duration: string | null, } | { "action": "unban", player: string, } | { "action": "announce", text: string, };

/**
 * `POST /api/admin/act`
 */
export type AdminOrder = { 
/**
 * New for each order. One that is on the record is refused.
 */
key: string, why: string, } & ({ "action": "grant", wallet: string, amount: Selda, } | { "action": "give", wallet: string, item: string, quantity: number, } | { "action": "end-season", season: number, } | { "action": "release", id: string, } | { "action": "forfeit", id: string, } | { "action": "resolve", id: string, } | { "action": "mute", player: string, duration: string, } | { "action": "unmute", player: string, } | { "action": "ban", player: string, duration: string | null, } | { "action": "unban", player: string, } | { "action": "announce", text: string, });

export type AdminSession = { token: string, wallet: string, expiresAt: number, };

/**
 * `POST /api/admin/view`
 */
export type AdminView = { "view": "online", find: string | null, } | { "view": "held" } | { "view": "reports", resolved: boolean | null, } | { "view": "sanctions" } | { "view": "history", days: number, } | { "view": "record", before: number | null, };

/**
 * Its Tiled map is at `/content/maps/KEY.json`.
 */
export type AreaInfo = { key: string, name: string, kind: AreaKind, 
/**
 * The key of its world's field.
 */
world: string | null, 
/**
 * The level that it is made for.
 */
level: number | null, 
/**
 * The quest that opens it.
 */
after: string | null, };

export type AreaKind = "hub" | "plaza" | "field" | "interior" | "dungeon" | "arena" | "home";

export type Balance = { 
/**
 * What can be spent or, by a wallet, claimed.
 */
balance: Selda, 
/**
 * A guest's earnings, which join the balance as the emission budgets allow.
 */
waiting: Selda, };

export type BidView = { 
/**
 * The bid's account.
 */
address: string, bidder: string, bidderName: string | null, 
/**
 * Null for a bid on any copy of `kind`.
 */
mint: string | null, kind: string, name: string, 
/**
 * The lowest that fills it.
 */
rarity: Rarity, 
/**
 * For one. A seller gets this less `fee`.
 */
price: Selda, fee: Selda, 
/**
 * How many are still wanted.
 */
quantity: number, placedAt: number, expiresAt: number | null, expired: boolean, };

/**
 * `GET /api/market/bids`: the Exchange's bids, paged.
 *
 * Filters: `kind`, `slot`, `rarity`, `q`, `bidder`, `mint` (the bids that this NFT can fill), `minPrice`, `maxPrice`.
 * `sort` is as for listings, by default `-price`. Expired bids appear only with `bidder`.
 */
export type Bids = { bids: Array<BidView>, next: string | null, };

/**
 * A weapon's attack.
 */
export type Blow = { style: BlowStyle, damage: number, 
/**
 * In units, 256 to a tile.
 */
reach: number, 
/**
 * In degrees.
 */
arc: number, 
/**
 * In ticks.
 */
cooldown: number, };

export type BlowStyle = "slash" | "thrust" | "smash";

/**
 * A missile that flies straight for `ticks`.
 */
export type Bolt = { bolt: number, x: number, y: number, vx: number, vy: number, ticks: number, element: Element | null, };

export type Bonus = { damage: number, maxHp: number, };

/**
 * A stack, one piece of gear, or an item NFT in the player's wallet.
 */
export type Carried = { item: string, quantity: number, bound: boolean, equipped: boolean, 
/**
 * Set for a piece of gear.
 */
id: string | null, 
/**
 * Set for an NFT.
 */
mint: string | null, 
/**
 * A voucher is out for this piece; it is locked until it is minted or the voucher has expired.
 */
minting: boolean, };

export type Catalog = { areas: Array<AreaInfo>, items: Array<ItemInfo>, heroes: Array<HeroInfo>, monsters: Array<MonsterInfo>, nodes: Array<NodeInfo>, npcs: Array<NpcInfo>, quests: Array<QuestInfo>, 
/**
 * Each NPC and landmark, and one place in each area for each kind of monster and node.
 */
marks: Array<Mark>, 
/**
 * The XP at which each level starts, from level 1.
 */
levels: Array<number>, };

export type ChallengeEnd = "accepted" | "declined" | "withdrawn" | "expired";

export type Character = { id: string, name: string, hero: string, primaryColor: string, accentColor: string, 
/**
 * The bound weapon that it falls back on.
 */
startingWeapon: string, weapon: string, scroll: string | null, relic: string | null, skin: string | null, companion: string | null, level: number, xp: number, hp: number, maxHp: number, renown: number, 
/**
 * The player's, in the Vault.
 */
reputation: number, landPlots: number, area: string, 
/**
 * Finished quests by their keys, `seen/LANDMARK`, and until midnight UTC, `today/BOUNTY` and `today/AREA/NODE`.
 */
questFlags: { [key in string]: boolean }, journal: Journal, inventory: Array<Carried>, };

/**
 * Fields left out keep their value, or take a default in a new character.
 */
export type CharacterEdit = { id?: string, name?: string, hero?: string, primaryColor?: string, accentColor?: string, 
/**
 * One of the starting weapons.
 */
weapon?: string, };

export type ChatScope = "local" | "global" | "party";

export type Claim = { key: string, status: PayoutStatus, 
/**
 * Taken from the ledger. The wallet receives this less `fee`.
 */
amount: Selda, 
/**
 * For the rent of accounts that the relay creates.
 */
fee: Selda, signature?: string, 
/**
 * Base64, for the wallet to sign as its only signer. Asking again with the same key renews it.
 */
transaction?: string, 
/**
 * Why it waits, if it does.
 */
reason?: string, };

export type ClaimTerms = { minimum: Selda, 
/**
 * What the next claim would be charged for rent.
 */
fee: Selda, 
/**
 * What is left of today's earning budget.
 */
budgetLeft: Selda, 
/**
 * The price of one SOL in ledger SELDA.
 */
solPrice: Selda, 
/**
 * How much more SOL this wallet may buy today.
 */
solLeft: Sol, 
/**
 * The latest claims, newest first.
 */
claims: Array<Claim>, };

export type Code = "BAD_MESSAGE" | "UNKNOWN_TYPE" | "RATE_LIMITED" | "NOT_SIGNED_IN" | "ALREADY_SIGNED_IN" | "ALREADY_LOGGED_IN" | "SIGNED_IN_ELSEWHERE" | "BAD_WALLET" | "BAD_CHALLENGE" | "BAD_SIGNATURE" | "BAD_TOKEN" | "WALLET_NEEDED" | "BAD_NAME" | "NAME_TAKEN" | "LIMIT_REACHED" | "NO_CHARACTER" | "NO_PARTY" | "PARTY_FULL" | "NOT_FOUND" | "NOT_SAFE" | "NOT_HERE" | "TOO_FAR" | "NOT_READY" | "NOT_OWNED" | "NOT_ALLOWED" | "BLOCKED" | "MUTED" | "BANNED" | "OFFER_CHANGED" | "BOUND" | "BAD_AMOUNT" | "INSUFFICIENT_BALANCE" | "BUDGET_SPENT" | "PRICE_CHANGED" | "UNAVAILABLE";

export type Contact = { 
/**
 * The character that a friend is playing, or else the one through which the tie was made.
 */
name: string, level: number, tie: Tie, 
/**
 * Where a friend is. Null while they are offline, and for anyone who is not a friend.
 */
area: string | null, };

/**
 * Each names what a goal's `what` is.
 */
export type Deed = "slay" | "gather" | "bring" | "visit" | "talk" | "clear" | "craft" | "sell";

export type Delivery = "relay" | "player";

export type DuelAction = "trust" | "betray" | "run";

export type DuelChallenge = { id: string, from: string, to: string, };

export type DuelCharacter = { id: string, hero: string, primaryColor: string, accentColor: string, faction: Faction, };

export type DuelClock = { roomId: string, 
/**
 * In seconds, rounded up.
 */
timeRemaining: number, remainingMs: number, };

export type DuelKind = "queue" | "challenge" | "arbiter";

export type DuelResult = { roomId: string, you: DuelSide, opponent: DuelSide, unrated: Unrated | null, 
/**
 * Opens the Arbiter's commitment.
 */
salt: string | null, 
/**
 * In Unix seconds.
 */
endedAt: number, };

/**
 * How a duel ended for one side. The totals are those after it, and the changes are what the limits let through.
 */
export type DuelSide = { 
/**
 * Null for a forfeit.
 */
action: DuelAction | null, 
/**
 * What the table gives.
 */
payoff: number, vaultScore: number, scoreChange: number, reputation: number, reputationChange: number, faction: Faction, streak: number, ratingChange: number, name: string, isCpu: boolean, 
/**
 * Null for the Arbiter.
 */
character: DuelCharacter | null, };

export type Duellist = { name: string, isCpu: boolean, 
/**
 * Null for the Arbiter.
 */
character: DuelCharacter | null, };

export type Effect = "damage" | "heal" | "shield" | "control";

/**
 * What an attack looks like.
 */
export type Element = "thorn" | "water" | "spark" | "feather" | "glass" | "ember" | "rock" | "spore" | "frost";

export type Emote = "wave" | "laugh" | "love" | "cheer" | "yes" | "no" | "alert" | "think" | "cry" | "angry" | "sleep" | "dance";

export type Errand = { quest: string, 
/**
 * For each goal, up to its `count`.
 */
progress: Array<number>, ready: boolean, };

export type Event = { "swing": { entity: number, aim: [number, number], finisher: boolean, } } | { "windup": { entity: number, aim: [number, number], ticks: number, } } | { "threat": Threat } | { "bolt": Bolt } | { "boltEnd": { bolt: number, } } | { "hit": { entity: number, by: number, damage: number, hp: number, force: Force, } } | { "health": { entity: number, hp: number, } } | { "dodge": { entity: number, cooldown: number, } } | { "evade": { entity: number, } } | { "cast": { entity: number, effect: Effect, element: Element | null, x: number, y: number, reach: number, cooldown: number, } } | { "aid": { entity: number, effect: Effect, target: number, } } | { "status": { entity: number, status: Status, ticks: number, } } | { "fall": { entity: number, ticks: number, } } | { "revive": { entity: number, ticks: number, } } | { "drink": { entity: number, cooldown: number, } } | { "hide": { entity: number, hidden: boolean, } } | { "might": { entity: number, hp: number, maxHp: number, phase: number, } } | { "work": { entity: number, node: number, ticks: number, } } | { "nibble": { entity: number, } } | { "bite": { entity: number, ticks: number, pulls: number, } } | { "slip": { entity: number, } } | { "rest": { entity: number, } } | { "node": { node: number, ready: boolean, } } | { "fixture": { fixture: number, on: boolean, ticks: number, } } | { "cleared": { ticks: number, } };

/**
 * From the lowest reputation to the highest.
 */
export type Faction = "magpies" | "ferryfolk" | "hearthsworn";

export type FactionInfo = { key: Faction, name: string, motto: string, lore: string, 
/**
 * The least and the most reputation.
 */
reputation: [number, number], };

export type FiledReport = { id: string, at: number, 
/**
 * The reporter's first character.
 */
reporter: string | null, player: string, 
/**
 * What the reported character was called then.
 */
name: string, offence: string, note: string, lines: Array<ReportedLine>, resolution: string | null, };

/**
 * What each is while it is on.
 */
export type FixtureKind = "door" | "key" | "switch" | "tide" | "wind" | "sand";

/**
 * A part of the map that changes. It covers a rectangle.
 */
export type FixtureView = { fixture: number, kind: FixtureKind, x: number, y: number, width: number, height: number, 
/**
 * A wind's push.
 */
dx: number, dy: number, 
/**
 * Whether a door needs a key.
 */
locked: boolean, on: boolean, 
/**
 * Until it changes by itself; 0 if it will not.
 */
ticks: number, };

export type Floor = { kind: string, name: string, 
/**
 * The cheapest listing on the Exchange that anyone may buy.
 */
exchange: Selda | null, 
/**
 * The cheapest offer on the Bazaar, for one.
 */
bazaar: Selda | null, 
/**
 * The highest bid on any copy.
 */
bid: Selda | null, 
/**
 * The latest sale in either venue, for one.
 */
lastSale: Selda | null, };

/**
 * `GET /api/market/floors`: each kind that is on offer, is bid on or has been sold. Filters: `kind`, `slot`, `q`.
 */
export type Floors = { floors: Array<Floor>, };

export type Force = "plain" | "strong" | "blocked";

export type Goal = { deed: Deed, what: string, count: number, };

export type HeldClaim = { id: string, at: number, wallet: string, amount: Selda, reason: string, evidence: string, };

export type HeroInfo = { key: string, name: string, description: string, maxHp: number, 
/**
 * Added to each blow.
 */
damage: number, };

export type Holding = { mint: string, kind: string, name: string, rarity: Rarity, 
/**
 * Set for a deed.
 */
plot: number | null, 
/**
 * The token account that it is in, which may not be the associated one. Null while it is listed.
 */
account: string | null, 
/**
 * Its price, while it is listed.
 */
listed: Selda | null, };

/**
 * `GET /api/market/holdings/WALLET`: the items and deeds that a wallet holds or has listed, paged.
 */
export type Holdings = { holdings: Array<Holding>, next: string | null, };

export type Home = { plot: number, name: string, tier: number, primaryColor: string, accentColor: string, };

export type InstanceState = { area: string, status: InstanceStatus, 
/**
 * Set once it is open.
 */
room: string | null, 
/**
 * During the ready check: who is not ready, and the seconds that they have left.
 */
waitingFor: Array<string>, secondsLeft: number | null, };

export type InstanceStatus = "gathering" | "cancelled" | "open" | "cleared";

export type ItemInfo = { key: string, name: string, description: string, 
/**
 * Null for what stacks.
 */
slot: Slot | null, rarity: Rarity, mintable: boolean, 
/**
 * A starting weapon.
 */
starter: boolean, weapon: Blow | null, bonus: Bonus, 
/**
 * Health restored by `item:use`.
 */
heals: number, 
/**
 * The most that the hub pays for one.
 */
value: Selda | null, 
/**
 * What a scroll does when read, or a companion does by itself.
 */
spell: Spell | null, perk: Perk | null, recipe: Recipe | null, 
/**
 * The renown that buying or crafting it takes.
 */
renown: number, 
/**
 * The monsters and nodes that drop it.
 */
sources: Array<string>, 
/**
 * The key that its pictures go by.
 */
art: string, };

export type Journal = { 
/**
 * Oldest first.
 */
active: Array<Errand>, 
/**
 * What could be accepted now.
 */
offered: Array<string>, };

/**
 * `GET /api/market/land`: every plot, by number. Filter: `area`.
 */
export type Land = { plots: Array<PlotView>, };

export type Leader = { 
/**
 * Equal scores share a rank.
 */
rank: number, 
/**
 * The character's id.
 */
id: string, name: string, level: number, 
/**
 * XP, renown, or a clear's milliseconds.
 */
score: number, 
/**
 * How many were in the room at a clear.
 */
players: number | null, };

export type Leaderboard = { leaders: Array<Leader>, 
/**
 * The `after` of the next page.
 */
next: string | null, };

export type ListingView = { mint: string, seller: string, 
/**
 * All that a buyer pays.
 */
price: Selda, 
/**
 * The seller's first character, if they play.
 */
sellerName: string | null, kind: string, name: string, rarity: Rarity, 
/**
 * Set for a deed.
 */
plot: number | null, 
/**
 * The Exchange's share of the price.
 */
fee: Selda, 
/**
 * Set for a private sale: the only wallet that may buy.
 */
buyer: string | null, listedAt: number, expiresAt: number | null, expired: boolean, };

/**
 * `GET /api/market/listings`: the Exchange's listings, paged.
 *
 * Filters: `kind`, `slot`, `rarity` (each takes a list with commas), `q` (part of a name), `seller`, `mint`,
 * `minPrice`, `maxPrice`. `sort` is `price` (the default), `-price`, `newest`, `oldest` or `-rarity`.
 * Expired listings appear only with `seller`.
 */
export type Listings = { listings: Array<ListingView>, next: string | null, };

export type Mark = { key: string, name: string, area: string, x: number, y: number, secret: boolean, };

export type MarketAction = "listed" | "repriced" | "delisted" | "sold" | "bidPlaced" | "bidRepriced" | "bidClosed" | "minted" | "burned" | "transferred" | "plotOffered" | "plotBought" | "homeChanged" | "retracted" | "reset";

/**
 * One thing that happened. A field that does not apply to its `action` is null.
 */
export type MarketEvent = { 
/**
 * Rises with each event.
 */
id: number, action: MarketAction, 
/**
 * Land and NFTs count as the Exchange.
 */
venue: Venue, at: number, kind: string | null, mint: string | null, 
/**
 * The account of a listing or bid, or the id of an offer on the Bazaar.
 */
order: string | null, plot: number | null, 
/**
 * For one.
 */
price: Selda | null, quantity: number | null, 
/**
 * The wallet that gives up the goods, or offers to.
 */
seller: string | null, 
/**
 * The wallet that gets them, bids for them, or alone may buy them.
 */
buyer: string | null, signature: string | null, };

/**
 * The first message of `GET /api/market/stream` (server-sent events), named `snapshot`. Each later one is named
 * `market` and is a `MarketEvent`. With `Last-Event-ID` or `after`, the stream resumes instead, if it can.
 */
export type MarketSnapshot = { 
/**
 * The last event that it includes.
 */
id: number, floors: Array<Floor>, 
/**
 * The first page of each; the rest is read by its `next`.
 */
listings: Listings, bids: Bids, offers: Offers, };

export type MonsterInfo = { key: string, name: string, level: number, maxHp: number, boss: boolean, 
/**
 * The key that its pictures go by.
 */
art: string, };

export type MonsterView = { key: string, 
/**
 * Zero while it is dead.
 */
hp: number, maxHp: number, 
/**
 * From 1 to 3 in a boss; 1 in the rest.
 */
phase: number, 
/**
 * It lies in wait, and cannot be hit.
 */
hidden: boolean, entity: number, x: number, y: number, vx: number, vy: number, 
/**
 * The last `move` applied. A `Motion` with a new `seq` is from the first tick of that move.
 */
seq: number, };

/**
 * Where something is at the end of a tick. It keeps this velocity, sliding along walls, until the next `Motion`.
 */
export type Motion = { entity: number, x: number, y: number, vx: number, vy: number, 
/**
 * The last `move` applied. A `Motion` with a new `seq` is from the first tick of that move.
 */
seq: number, };

export type NodeInfo = { key: string, name: string, skill: Skill, 
/**
 * How near a player must stand, in units.
 */
reach: number, };

export type NodeView = { node: number, key: string, x: number, y: number, ready: boolean, };

export type Notice = { "type": "error" } & Refusal
  | { "type": "auth:challenge", message: string, input: SignInInput, }
  | { "type": "auth:success" } & Welcome
  | { "type": "auth:error" } & Refusal
  | { "type": "auth:handover", url: string, expiresAt: number, }
  | { "type": "character:saved", character: Character, }
  | { "type": "room:assigned", room: string, area: string, }
  | { "type": "room:status", room: string, players: number, others: number, capacity: number | null, }
  | { "type": "presence:snapshot" } & Snapshot
  | { "type": "presence:join", tick: number, 
/**
 * The character's id.
 */
id: string, hp: number, name: string, level: number, hero: string, primaryColor: string, accentColor: string, weapon: string, skin: string | null, companion: string | null, maxHp: number, faction: Faction, entity: number, x: number, y: number, vx: number, vy: number, 
/**
 * The last `move` applied. A `Motion` with a new `seq` is from the first tick of that move.
 */
seq: number, }
  | { "type": "presence:look", id: string, entity: number, name: string, level: number, hero: string, primaryColor: string, accentColor: string, weapon: string, skin: string | null, companion: string | null, maxHp: number, faction: Faction, }
  | { "type": "presence:leave", id: string, entity: number, }
  | { "type": "presence:update", tick: number, players: Array<PlayerMotion>, monsters: Array<Motion>, }
  | { "type": "combat:result", tick: number, events: Array<Event>, }
  | { "type": "land:homes", homes: Array<Home>, }
  | { "type": "loot:drop", source: string, x: number, y: number, xp: number, renown: number, selda: Selda, items: Array<Stack>, }
  | { "type": "landmark:found", landmark: string, xp: number, renown: number, }
  | { "type": "npc:dialogue", npc: string, text: string, }
  | { "type": "quest:update", quest: string, status: QuestStatus, prize: Prize | null, }
  | { "type": "craft:result" } & Receipt
  | { "type": "chat:message", scope: ChatScope, from: string, id: string, text: string, }
  | { "type": "whisper", from: string, id: string, to: string, text: string, }
  | { "type": "emote", from: string, id: string, emote: Emote | null, text: string | null, }
  | { "type": "announcement", text: string, }
  | { "type": "friend:list", contacts: Array<Contact>, }
  | { "type": "friend:requested", from: string, }
  | { "type": "friend:accepted", name: string, }
  | { "type": "friend:online", name: string, }
  | { "type": "report:filed", name: string, }
  | { "type": "trade:requested", id: string, from: string, }
  | { "type": "trade:update" } & TradeView
  | { "type": "trade:closed", id: string, reason: TradeEnd, message: string, }
  | { "type": "balance" } & Balance
  | { "type": "shop:prices" } & Prices
  | { "type": "shop:sold" } & Receipt
  | { "type": "shop:bought" } & Receipt
  | { "type": "claim:result" } & Claim
  | { "type": "claim:terms" } & ClaimTerms
  | { "type": "deposit:credited", amount: Selda, signature: string, }
  | { "type": "sol:result" } & SolPurchase
  | { "type": "faucet:result", amount: Selda, signature: string, }
  | { "type": "item:voucher", mint: string, transaction: string, cost: Sol, expiresAt: number, }
  | { "type": "market:listed", listing: Offer, }
  | { "type": "market:bought" } & Receipt
  | { "type": "market:cancelled", id: string, }
  | { "type": "market:update", events: Array<MarketEvent>, }
  | { "type": "party:update" } & PartyView
  | { "type": "party:left", partyId: string, reason: Parting, }
  | { "type": "party:invited", partyId: string, from: string, secondsLeft: number, }
  | { "type": "party:declined", name: string, }
  | { "type": "party:link", token: string, url: string, expiresAt: number, usesLeft: number, }
  | { "type": "party:found", parties: Array<PartyView>, }
  | { "type": "instance:state" } & InstanceState
  | { "type": "matchmaking:waiting", queueCount: number, }
  | { "type": "matchmaking:left" }
  | { "type": "matchmaking:matched" } & Pairing
  | { "type": "vault:challenging" } & DuelChallenge
  | { "type": "vault:challenged" } & DuelChallenge
  | { "type": "vault:challenge_over", id: string, reason: ChallengeEnd, }
  | { "type": "game:timer_sync" } & DuelClock
  | { "type": "game:timer_update" } & DuelClock
  | { "type": "game:chosen", roomId: string, action: DuelAction, }
  | { "type": "game:opponent_ready", roomId: string, }
  | { "type": "game:result" } & DuelResult
  | { "type": "game:void", roomId: string, }
  | { "type": "pong" };

export type NpcInfo = { key: string, name: string, greeting: string, 
/**
 * What it sells.
 */
wares: Array<string>, crafts: boolean, };

export type Offence = "abuse" | "spam" | "scam" | "cheating" | "name";

/**
 * A listing on the Bazaar.
 */
export type Offer = { id: string, 
/**
 * The selling character's name.
 */
seller: string, wallet: string, item: string, quantity: number, 
/**
 * For one.
 */
price: Selda, };

/**
 * `GET /api/market/offers`: the Bazaar's open listings, paged.
 *
 * Filters and sorts are those of the Exchange's listings, without `mint`; `seller` is a wallet.
 */
export type Offers = { offers: Array<Offer>, next: string | null, };

export type OnlinePlayer = { player: string, wallet: string | null, 
/**
 * Null, like `level` and `area`, while they choose a character.
 */
name: string | null, level: number | null, area: string | null, node: number, muted: boolean, };

export type Owed = { balances: Selda, held: Selda, unpaidVouchers: Selda, uncreditedDeposits: Selda, };

/**
 * A duel as it stands for one of its two players.
 */
export type Pairing = { roomId: string, kind: DuelKind, opponent: Duellist, 
/**
 * The Arbiter's move, as the SHA-256 of `ROOM:ACTION:SALT` in hex.
 */
commitment: string | null, 
/**
 * Your own choice, if you made it before reconnecting.
 */
chosen: DuelAction | null, durationMs: number, };

export type Parting = "left" | "kicked";

export type PartyMember = { 
/**
 * The character's id.
 */
id: string, 
/**
 * Where it was last seen.
 */
area: string, online: boolean, ready: boolean, name: string, level: number, hero: string, primaryColor: string, accentColor: string, weapon: string, skin: string | null, companion: string | null, maxHp: number, faction: Faction, };

export type PartyView = { partyId: string, leader: string, 
/**
 * In the order in which they joined.
 */
members: Array<PartyMember>, 
/**
 * Whether the finder shows it, so that anyone may join.
 */
listed: boolean, 
/**
 * The area that a listed party seeks company for.
 */
goal: string | null, 
/**
 * Whether an invite link works.
 */
linked: boolean, };

export type PayoutStatus = "pending" | "voucher" | "confirmed" | "held" | "forfeited";

/**
 * An hour or a day, from `at`. The other two are its last reading, if one was taken.
 */
export type Period = { at: number, emitted: Selda, treasury: Selda | null, owed: Selda | null, };

/**
 * How a relic bends the rules.
 */
export type Perk = "thorns" | "leech" | "nimble" | "haste" | "fury" | "angler";

export type PlayerMotion = { id: string, entity: number, x: number, y: number, vx: number, vy: number, 
/**
 * The last `move` applied. A `Motion` with a new `seq` is from the first tick of that move.
 */
seq: number, };

/**
 * `GET /api/players/by-wallet/ADDRESS` answers `{ player }`.
 */
export type PlayerProfile = { wallet: string, username: string | null, vaultScore: number, reputation: number, faction: Faction, isOnline: boolean, };

export type PlayerView = { 
/**
 * The character's id.
 */
id: string, hp: number, name: string, level: number, hero: string, primaryColor: string, accentColor: string, weapon: string, skin: string | null, companion: string | null, maxHp: number, faction: Faction, entity: number, x: number, y: number, vx: number, vy: number, 
/**
 * The last `move` applied. A `Motion` with a new `seq` is from the first tick of that move.
 */
seq: number, };

export type PlotView = { number: number, area: string, 
/**
 * The top left of its five by five tiles, in tiles. Null if no map has the plot yet.
 */
x: number | null, y: number | null, 
/**
 * What the treasury asks for it.
 */
price: Selda, 
/**
 * Whether the treasury sells it: it was never bought, or its deed was burned.
 */
forSale: boolean, 
/**
 * The deed's mint; null while it is for sale.
 */
deed: string | null, 
/**
 * The wallet that holds the deed, or has listed it.
 */
holder: string | null, holderName: string | null, home: Home | null, 
/**
 * The deed's listing, which may have expired.
 */
listing: ListingView | null, };

export type Price = { item: string, price: Selda, };

export type Prices = { 
/**
 * What the hub pays for one, now.
 */
pays: Array<Price>, 
/**
 * What the hub charges for one.
 */
charges: Array<Price>, budgetLeft: Selda, };

export type Prize = { xp: number, renown: number, selda: Selda, items: Array<Stack>, };

export type Proof = { wallet: string, 
/**
 * The Sign In With Solana text that was signed.
 */
message: string, 
/**
 * Base58, over the text, the text as an off-chain message, or `transaction`.
 */
signature: string, 
/**
 * For hardware wallets: a base64 transaction with an all-zero blockhash, whose memo is the text.
 */
transaction?: string, 
/**
 * A guest to adopt. A socket that is signed in as a guest need not name it.
 */
guestToken?: string, };

/**
 * `GET /api/config`
 */
export type PublicConfig = { cluster: string, rpcUrl: string, programId: string, seldaMint: string, collection: string | null, 
/**
 * Whether `faucet` works, and so whether the development wallet is offered.
 */
faucet: boolean, 
/**
 * The Bazaar's share of a sale, in hundredths of a percent.
 */
bazaarFeeBps: number, };

export type QuestInfo = { key: string, name: string, kind: QuestKind, 
/**
 * The NPC who offers it, and the one to return to.
 */
from: string, to: string, 
/**
 * The quest that comes before it.
 */
after: string | null, 
/**
 * What is said when it is offered, and when it is completed. A line break starts a new page.
 */
offer: string, thanks: string, goals: Array<Goal>, prize: Prize, };

export type QuestKind = "main" | "side" | "bounty";

export type QuestStatus = "accepted" | "completed" | "abandoned";

export type Rarity = "common" | "uncommon" | "rare" | "epic" | "legendary";

export type Receipt = { item: string, quantity: number, amount: Selda, };

export type Recipe = { needs: Array<Stack>, fee: Selda, };

export type RecordEntry = { id: number, at: number, who: string, action: string, what: string, why: string, };

export type Refusal = { error: Code, message: string, 
/**
 * The `type` of the frame that was refused.
 */
request: string | null, };

export type ReportedLine = { at: number, name: string, scope: string, text: string, };

export type Request = { "type": "auth:challenge", wallet: string, }
  | { "type": "auth:verify" } & Proof
  | { "type": "auth:guest", guestToken?: string, }
  | { "type": "auth:resume", resumeToken: string, }
  | { "type": "auth:takeover" }
  | { "type": "auth:handover" }
  | { "type": "auth:redeem", token: string, }
  | { "type": "auth:logout" }
  | { "type": "character:update" } & CharacterEdit
  | { "type": "character:select", id: string, }
  | { "type": "travel", area: string, }
  | { "type": "home:enter", plot: number, }
  | { "type": "move", seq: number, dx: number, dy: number, }
  | { "type": "state" }
  | { "type": "combat:attack", target?: number, dx?: number, dy?: number, 
/**
 * The tick that the player was looking at. Monsters also count where they stood then, up to six ticks ago.
 */
tick?: number, }
  | { "type": "combat:dodge", seq: number, dx: number, dy: number, }
  | { "type": "combat:scroll", target?: number, dx?: number, dy?: number, }
  | { "type": "combat:respawn" }
  | { "type": "earn", node: number, }
  | { "type": "npc:talk", npc: string, }
  | { "type": "quest:accept", quest: string, }
  | { "type": "quest:complete", quest: string, }
  | { "type": "quest:abandon", quest: string, }
  | { "type": "craft", item: string, quantity?: number, }
  | { "type": "chat", scope: ChatScope, text: string, }
  | { "type": "whisper", name: string, text: string, }
  | { "type": "emote", emote?: Emote, text?: string, }
  | { "type": "friend:list" }
  | { "type": "friend:request", name: string, }
  | { "type": "friend:accept", name: string, }
  | { "type": "friend:decline", name: string, }
  | { "type": "friend:remove", name: string, }
  | { "type": "block", name: string, }
  | { "type": "unblock", name: string, }
  | { "type": "report", name: string, offence: Offence, note?: string, }
  | { "type": "trade:request", name: string, }
  | { "type": "trade:accept", id: string, }
  | { "type": "trade:offer", id: string, items?: Array<WareChoice>, selda?: Selda, }
  | { "type": "trade:confirm", id: string, version: number, }
  | { "type": "trade:cancel", id: string, }
  | { "type": "equip", item: string, }
  | { "type": "unequip", slot: Slot, }
  | { "type": "item:use", item: string, }
  | { "type": "item:mint", item: string, }
  | { "type": "shop:prices" }
  | { "type": "shop:sell", item: string, quantity?: number, minimum?: Selda, }
  | { "type": "shop:buy", item: string, quantity?: number, }
  | { "type": "claim", key: string, amount: Selda, delivery?: Delivery, }
  | { "type": "claim:terms" }
  | { "type": "sol:buy", key: string, sol: Sol, }
  | { "type": "faucet" }
  | { "type": "market:list", item: string, quantity?: number, price: Selda, }
  | { "type": "market:buy", id: string, quantity?: number, }
  | { "type": "market:cancel", id: string, }
  | { "type": "party:create" }
  | { "type": "party:invite", name: string, }
  | { "type": "party:join", partyId?: string, token?: string, }
  | { "type": "party:decline", partyId: string, }
  | { "type": "party:leave" }
  | { "type": "party:kick", id: string, }
  | { "type": "party:promote", id: string, }
  | { "type": "party:ready", ready?: boolean, }
  | { "type": "party:follow" }
  | { "type": "party:link" }
  | { "type": "party:unlink" }
  | { "type": "party:list", goal?: string, }
  | { "type": "party:unlist" }
  | { "type": "party:find" }
  | { "type": "instance:enter", area: string, }
  | { "type": "matchmaking:join" }
  | { "type": "matchmaking:leave" }
  | { "type": "vault:challenge", name: string, }
  | { "type": "vault:answer", id: string, accept: boolean, }
  | { "type": "game:action", roomId: string, action: DuelAction, }
  | { "type": "game:recall", roomId: string, }
  | { "type": "ping" };

export type Roll = { 
/**
 * Of all who were found; `players` may hold fewer.
 */
total: number, players: Array<OnlinePlayer>, };

export type Sale = { venue: Venue, at: number, kind: string, name: string, 
/**
 * For one.
 */
price: Selda, quantity: number, 
/**
 * For the whole sale.
 */
fee: Selda, 
/**
 * Wallets.
 */
seller: string, buyer: string, 
/**
 * Set on the Exchange.
 */
mint: string | null, signature: string | null, };

/**
 * `GET /api/market/sales`: sales in both venues, newest first, paged.
 *
 * Filters: `kind`, `mint`, `wallet` (as seller or buyer), `venue` (`exchange` or `bazaar`).
 */
export type Sales = { sales: Array<Sale>, next: string | null, };

export type Sanction = { player: string, wallet: string | null, 
/**
 * Their first character.
 */
name: string | null, 
/**
 * `mute` or `ban`.
 */
kind: string, why: string, at: number, expiresAt: number | null, };

export type Season = { number: number, 
/**
 * In Unix seconds.
 */
endsAt: number, purse: Selda, 
/**
 * The rated duels that earn the keepsake, and a claim on the purse.
 */
qualifyingDuels: number, leaders: Array<VaultRank>, };

/**
 * SELDA: millionths in Rust, a decimal string such as "12.5" in JSON.
 */
export type Selda = string;

export type Shape = "cone" | "line" | "ring";

export type SignInInput = { domain: string, address: string, statement: string, uri: string, version: string, chainId: string, nonce: string, issuedAt: string, };

export type Skill = "chop" | "mine" | "fish" | "open";

export type Slot = "weapon" | "scroll" | "relic" | "skin" | "companion";

export type Snapshot = { you: string, tick: number, players: Array<PlayerView>, monsters: Array<MonsterView>, nodes: Array<NodeView>, fixtures: Array<FixtureView>, threats: Array<Threat>, bolts: Array<Bolt>, 
/**
 * Players in the room who are not among `players`.
 */
others: number, };

/**
 * SOL: lamports in Rust, a decimal string such as "0.02" in JSON.
 */
export type Sol = string;

export type SolPurchase = { key: string, status: PayoutStatus, sol: Sol, cost: Selda, signature: string | null, };

/**
 * `GET /api/solvency`. `treasury` + `shortfall` = `owed` + `surplus`.
 */
export type Solvency = { 
/**
 * The finalized slot that the treasury was read at.
 */
slot: number, 
/**
 * When the relay took this reading.
 */
at: number, cluster: string, programId: string, seldaMint: string, 
/**
 * The token account.
 */
treasuryAddress: string, treasury: Selda, books: Owed, owed: Selda, surplus: Selda, shortfall: Selda, 
/**
 * What the admin has announced that they will take out of the treasury.
 */
withdrawal: Selda, 
/**
 * Guests' earnings and prizes, which are not owed until the budgets release them.
 */
waiting: Selda, };

export type Spell = { effect: Effect, 
/**
 * Health, or for `control`, ticks.
 */
power: number, 
/**
 * A radius, in units.
 */
reach: number, cooldown: number, element: Element | null, };

export type Stack = { item: string, quantity: number, };

export type Status = "slowed" | "poisoned" | "shielded" | "stunned";

/**
 * Ground that will be struck in `ticks`, unless the monster is killed or stunned first.
 */
export type Threat = { by: number, shape: Shape, x: number, y: number, aim: [number, number], reach: number, width: number, ticks: number, element: Element | null, };

/**
 * The binary frame of the `selda.bin` subprotocol, in postcard encoding.
 */
export type Tick = { tick: number, motions: Array<Motion>, events: Array<Event>, };

/**
 * One player's side of what stands between two, whichever characters they use.
 */
export type Tie = "friend" | "sent" | "received" | "blocked";

export type TradeEnd = "done" | "cancelled" | "parted" | "expired" | "failed";

export type TradeSide = { name: string, items: Array<Ware>, selda: Selda, confirmed: boolean, };

export type TradeView = { id: string, 
/**
 * False until the player who was asked has accepted.
 */
open: boolean, 
/**
 * Rises with each change of either offer.
 */
version: number, yours: TradeSide, theirs: TradeSide, };

/**
 * Why a duel left the season's ratings alone.
 */
export type Unrated = "arbiter" | "challenge" | "guest" | "novice" | "repeat";

/**
 * `GET /api/vault`
 */
export type VaultBoard = { factions: Array<FactionInfo>, 
/**
 * Your score for each action, in the order trust, betray, run, against each of theirs.
 */
payoffs: [[number, number, number], [number, number, number], [number, number, number]], 
/**
 * The level from which a wallet's duels are rated.
 */
ratedLevel: number, season: Season, lastSeason: Season | null, 
/**
 * The highest Vault scores of all time.
 */
scores: Array<VaultRank>, };

/**
 * `GET /api/vault/profiles/CHARACTER`. All of a player's characters share one record.
 */
export type VaultProfile = { name: string, character: DuelCharacter, vaultScore: number, reputation: number, duels: number, streak: number, bestStreak: number, 
/**
 * In the open season.
 */
rating: number, ratedDuels: number, 
/**
 * The latest, newest first.
 */
history: Array<DuelResult>, };

export type VaultRank = { name: string, faction: Faction, 
/**
 * A season's rating, or a Vault score.
 */
points: number, duels: number, 
/**
 * What was paid, or would be if the season ended now.
 */
prize: Selda, };

export type Venue = "exchange" | "bazaar";

/**
 * Part of a stack, or the one piece of gear with this `id`.
 */
export type Ware = { item: string, quantity: number, id: string | null, };

/**
 * `item` is a piece's id, or an item key for any copy.
 */
export type WareChoice = { item: string, quantity?: number, };

export type Welcome = { playerId: string, 
/**
 * Null for a guest.
 */
wallet: string | null, characters: Array<Character>, resumeToken: string, 
/**
 * A new guest's identity, sent this once.
 */
guestToken: string | null, 
/**
 * The character whose room follows, after a resume or a takeover.
 */
playing: string | null, 
/**
 * What can be spent or, by a wallet, claimed.
 */
balance: Selda, 
/**
 * A guest's earnings, which join the balance as the emission budgets allow.
 */
waiting: Selda, };
