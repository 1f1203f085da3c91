-- The index of the chain, and the market's history. Prices are decimal SELDA, wide enough for any u64; times are Unix seconds.

-- Every genuine item and deed. A burned one keeps its row.
create table nfts (
    mint text primary key,
    kind text not null,
    rarity smallint not null,
    plot bigint,
    -- A wallet and its token account. Null while the NFT is listed, is burned, or has moved and is yet to be found.
    holder text,
    account text,
    state text not null check (state in ('held', 'listed', 'burned', 'lost')),
    -- What the row was read at. An older reading never replaces it.
    slot bigint not null
);
create index on nfts (holder, mint) where holder is not null;
create index on nfts (mint) where state = 'held';
create index on nfts (mint) where state = 'lost';

create table listings (
    mint text primary key,
    seller text not null,
    kind text not null,
    rarity smallint not null,
    plot bigint,
    price numeric(20, 6) not null,
    fee_bps int not null,
    buyer text,
    placed bigint not null,
    expires bigint
);
-- Asked for a dear kind, Postgres would walk any wider index of prices past everything cheaper. So no book has one of
-- prices alone, and the minus keeps a search by kind off the one by rarity.
create index on listings ((-rarity), price, mint);
create index on listings (kind, rarity, price, mint);
create index on listings (kind, price) where buyer is null;
create index on listings (placed, mint);
create index on listings (kind, placed, mint);
create index on listings (seller, mint);

create table bids (
    address text primary key,
    bidder text not null,
    mint text,
    kind text not null,
    rarity smallint not null,
    price numeric(20, 6) not null,
    fee_bps int not null,
    quantity bigint not null,
    placed bigint not null,
    expires bigint
);
create index on bids ((-rarity), price, address);
create index on bids (kind, rarity, price, address);
create index on bids (kind, price) where mint is null;
create index on bids (placed, address);
create index on bids (bidder);
create index on bids (mint) where mint is not null;

create table plots (
    number bigint primary key,
    area text not null,
    price numeric(20, 6) not null,
    -- The latest deed, which may have been burned.
    deed text,
    tier smallint not null,
    name text not null,
    color text not null,
    accent_color text not null,
    built bigint,
    -- In tiles. Null if the area's map has no such plot.
    x int,
    y int
);

-- A plot whose deed was burned is for sale again, and its home is gone. Whoever lists a deed owns it until it is sold.
create view land as
select p.number, p.area, p.price, p.x, p.y, p.name, p.color, p.accent_color, p.built, coalesce(n.holder, l.seller) as owner,
    case when n.state is distinct from 'burned' then p.deed end as deed,
    case when n.state is distinct from 'burned' then p.tier else 0::smallint end as tier
from plots p left join nfts n on n.mint = p.deed left join listings l on l.mint = p.deed;

-- The homes that stand in the world, at their plots' corners, in units.
create table homes (
    id uuid primary key,
    plot bigint not null,
    owner_character_id uuid references characters,
    area_key text not null,
    position_x int not null,
    position_y int not null,
    name text not null,
    tier smallint not null,
    color text not null,
    accent_color text not null,
    built_at timestamptz not null
);
create index on characters (id) where land_plots > 0;

create function first_character(wallet text) returns setof characters language sql stable as $$
    select c.* from characters c join players p on p.id = c.player_id where p.wallet_address = wallet order by c.created_at limit 1
$$;

-- A wallet can own land before it has a character.
create function inherit_land() returns trigger language plpgsql as $$
declare
    wallet text := (select wallet_address from players where id = new.player_id);
    owned bigint[] := array(select number from land where owner = wallet);
begin
    if cardinality(owned) > 0 then
        update characters set land_plots = cardinality(owned) where id = new.id;
        update homes set owner_character_id = (select id from first_character(wallet)) where plot = any(owned);
    end if;
    return null;
end $$;
create trigger inherit_land after insert or update of player_id on characters for each row execute function inherit_land();

-- The Bazaar's rows are the only record of its sales, so a rebuild leaves them alone.
create table sales (
    id bigint generated always as identity primary key,
    venue text not null check (venue in ('exchange', 'bazaar')),
    at bigint not null,
    kind text not null,
    price numeric(20, 6) not null,
    quantity int not null,
    fee numeric(20, 6) not null,
    seller text not null,
    buyer text not null,
    mint text,
    signature text,
    event_index int,
    slot bigint,
    unique (signature, event_index)
);
create index on sales (at, id);
create index on sales (venue, at, id);
create index on sales (kind, at, id);
create index on sales (mint) where mint is not null;
create index on sales (seller, at, id);
create index on sales (buyer, at, id);

-- Events that the follower has seen, whose accounts are still to be read.
create table index_queue (
    id bigint generated always as identity primary key,
    slot bigint not null,
    event_index int,
    event jsonb not null
);

-- The public stream. Ids are drawn under a lock that is held until the commit, so rows appear in their order.
create table market_events (
    id bigint generated always as identity primary key,
    signature text,
    event_index int,
    event jsonb not null,
    unique (signature, event_index)
);

-- Transactions that the follower is not done with: shown and not yet finalized, or finalized and so far unreadable.
create table unsettled (
    signature text primary key,
    slot bigint not null,
    -- Set for the unreadable.
    retry_at timestamptz,
    attempts int not null default 0
);

-- The Bazaar's open listings. `placed` is in microseconds.
create view offers as
select id::text, seller_character_id, item_key as kind, quantity, price_selda as price,
    (extract(epoch from created_at at time zone 'utc') * 1000000)::int8 as placed
from market_listings where status = 'open';
create index on market_listings (((extract(epoch from created_at at time zone 'utc') * 1000000)::int8), (id::text)) where status = 'open';
