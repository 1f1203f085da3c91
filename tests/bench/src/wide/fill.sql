-- A world of `size` players, as many rows in each book of the market, and ten times as many entries in the ledger.
-- `fill.given` is JSON: the size, the wallets whose keys the benchmark has, and the content's items and instances.

select setseed(0.5);
-- No triggers and no checks of foreign keys: the sums are written below, and `audit` checks them.
set session_replication_role = replica;
set work_mem = '256MB';
set temp_buffers = '256MB';

create temp table given as
select size, size * 7 / 10 as wallets, keys, items, instances, extract(epoch from now())::int8 as now
from jsonb_to_record(current_setting('fill.given')::jsonb) as given (size int, keys text[], items jsonb, instances text[]);

-- 32 bytes in base58.
create function pg_temp.address(seed text) returns text language sql
return 'A' || translate(left(encode(sha256(textsend(seed)), 'base64'), 43), '0OIl+/', 'abcdef');
-- The busiest hundredth of the wallets does a third of everything.
create function pg_temp.busy(wallets int) returns int language sql return 1 + floor(wallets * random() ^ 4)::int;

create temp table who as
select n, md5('player' || n)::uuid as id, md5('character' || n)::uuid as hero,
    case when n <= wallets then coalesce(key, pg_temp.address('wallet' || n)) end as wallet,
    floor(exp(random_normal(6, 1.5)))::int as xp, case when random() < 0.3 then 1 + floor(-6 * ln(1 - random()))::int else 0 end as duels
from given cross join generate_series(1, size) n
left join lateral (select case when n % (wallets / cardinality(keys)) = 0 then keys[n / (wallets / cardinality(keys))] end) known (key) on true;
analyze who;

insert into players (id, wallet_address, guest_token, duels, vault_score, reputation)
select id, wallet, case when wallet is null then sha256(uuid_send(id)) end, duels, duels * random(0, 5), random(20, 80) from who;
insert into characters (id, player_id, name, name_key, hero_key, primary_color, accent_color, starting_weapon, equipped_weapon,
    xp, renown, hp, max_hp, current_area, position_x, position_y)
select hero, id, 'Hero' || n, 'hero' || n, 'ranger', '#3f8f4f', '#e8b84a', 'training_sword', 'training_sword',
    xp, xp / 500 * 10, 100, 100, 'marketplace', 0, 0 from who;
insert into gear (character_id, item_key, slot, bound, state) select hero, 'training_sword', 'weapon', true, 'worn' from who;
insert into inventories (character_id, item_key, quantity) select hero, 'wolf_pelt', random(10, 60) from who;
insert into clears (area, character_id, milliseconds, players)
select area, hero, 50 * floor(exp(random_normal(8, 0.4))), random(1, 5)
from given, unnest(instances) with ordinality instance (area, place), who where xp > 400 * place;
insert into vault_ratings (season, player_id, points, duels)
select 1, id, duels * random(-2, 4), duels from who where duels > 0 and wallet is not null;

-- Each rarity is a third as common as the one before, and three times as dear.
create temp table kinds as
select key as kind, rarity, slot, 5 * 3 ^ rarity * (0.5 + random()) as worth, ceil(3 ^ (4 - rarity) * (0.5 + random()))::int as weight
from given, jsonb_to_recordset(items) as item (key text, rarity int2, slot text);
create temp table bag as
select row_number() over ()::int as ticket, kind, rarity, slot, worth from kinds, generate_series(1, weight) where slot is not null;

-- The best orders that are still good get filled, so the expired ones lie towards the head of a book.
create temp table orders as
select book, pg_temp.address(book || n) as key, n, wallet as owner, hero, kind, rarity, slot, other, placed, luck,
    round((0.01 + worth * spread * case book when 'bid' then 0.6 else 1 end
        * case when age >= 0.15 then 1 when book = 'bid' then 1.6 else 0.6 end)::numeric, 2) as price,
    case when age < 0.15 then placed + 60 when age < 0.5 then now + 86400 end as expires
from (
    select book, serial as n, pg_temp.busy(wallets) as trader, pg_temp.busy(wallets) as other, random(1, tickets) as ticket, now,
        now - random(100, 7776000) as placed, exp(random_normal(0, 0.3)) as spread, random() as age, random() as luck
    from given, (select count(*)::int from bag) bag (tickets), unnest('{listing,bid,offer,sale,held}'::text[]) book,
        generate_series(1, size) serial
) drawn join (select n as trader, wallet, hero from who) who using (trader) join bag using (ticket);
analyze orders;

-- With no token account, the relay reads these rows in its rounds and does not look for them on the chain.
insert into nfts (mint, kind, rarity, holder, account, state, slot)
select key, kind, rarity, case book when 'held' then owner end, case book when 'held' then '' end,
    case book when 'held' then 'held' else 'listed' end, 0 from orders where book in ('listing', 'held');
insert into worn_nfts (mint, character_id, item_key, slot)
select distinct on (hero, slot) key, hero, kind, slot from orders where book = 'held' and slot <> 'weapon' order by hero, slot, n;
insert into listings (mint, seller, kind, rarity, price, fee_bps, placed, expires)
select key, owner, kind, rarity, price, 250, placed, expires from orders where book = 'listing';
insert into bids (address, bidder, mint, kind, rarity, price, fee_bps, quantity, placed, expires)
select key, owner, case when luck < 0.5 then pg_temp.address('listing' || n) end, kind, rarity, price, 250, 1, placed, expires
from orders where book = 'bid';
insert into sales (venue, at, kind, price, quantity, fee, seller, buyer, mint)
select case when luck < 0.3 then 'exchange' else 'bazaar' end, placed, kind, price, 1, 0, owner, wallet, case when luck < 0.3 then key end
from orders join who on who.n = other where book = 'sale' order by placed;
-- A wallet has at most 50 offers, so these are spread evenly.
insert into market_listings (id, seller_character_id, item_key, quantity, price_selda, status, created_at)
select md5(key)::uuid, who.hero, kind, 1, price, 'open', to_timestamp(placed)
from given, orders, who where book = 'offer' and who.n = 1 + orders.n % wallets;

-- Each wallet starts with a grant. Every later income is followed by a smaller outlay, so no balance goes below zero.
create temp table turns as
select turn, earner.id, other.id as other, amount, amount * random(10, 90) / 100 as outlay, day,
    case when luck < 0.05 then 'claim' when luck < 0.3 then 'trade' else 'purchase' end as kind
from (
    select turn, pg_temp.busy(wallets) as earner, pg_temp.busy(wallets) as other, random() as luck,
        (1000 + 1000000 * exp(random_normal(0, 1)))::int8 as amount, current_date - random(2, 90) as day
    from given, generate_series(1, (size * 10 - wallets) / 2) turn
) drawn join who earner on earner.n = drawn.earner join who other on other.n = drawn.other;
insert into ledger (key, kind, from_book, from_player, to_book, to_player, amount, note)
select 'grant:' || n, 'grant', 'grants', null::uuid, 'balance', id, 200000000, '' from who where wallet is not null
union all select 'sale:' || turn, 'sale', 'emission', null, 'balance', id, amount, '' from turns
union all select kind || ':' || turn, kind, 'balance', id, case kind when 'claim' then 'claimed' when 'trade' then 'balance' else 'sinks' end,
    case kind when 'claim' then id when 'trade' then other end, outlay, '' from turns;
insert into balances (player_id, book, amount)
select player, book, sum(amount) from (
    select to_player, to_book, amount from ledger union all select from_player, from_book, -amount from ledger
) sides (player, book, amount) where player is not null group by 1, 2;
insert into earnings (player_id, day, amount) select id, day, sum(amount) from turns group by 1, 2;
insert into claims (player_id, key, amount, fee, rent_paid, total, status, created_at)
select id, turn, outlay, 0, 0, sum(outlay) over (partition by id order by turn), 'confirmed', day from turns where kind = 'claim';
