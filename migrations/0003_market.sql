-- The Bazaar, NFTs on characters, and SOL bought with ledger SELDA.

-- A stack's listing holds its items; a piece of gear stays in `gear`, as 'listed'.
create table market_listings (
    id uuid primary key,
    seller_character_id uuid not null references characters,
    item_key text not null,
    piece uuid,
    -- What is still for sale, and the price of one.
    quantity int not null check (quantity >= 0),
    price_selda numeric not null check (price_selda > 0),
    status text not null check (status in ('open', 'sold', 'cancelled')),
    created_at timestamptz not null default clock_timestamp(),
    sold_at timestamptz
);
create index on market_listings (item_key, price_selda, (id::text)) where status = 'open';
create index on market_listings (seller_character_id) where status = 'open';

-- Not part of the index of the chain, so that rebuilding that undresses nobody.
create table worn_nfts (
    mint text primary key,
    character_id uuid not null references characters,
    item_key text not null,
    slot text not null,
    unique (character_id, slot)
);

-- Items burned back by a wallet that has no character yet.
create table parcels (
    player_id uuid not null references players,
    item_key text not null,
    slot text not null
);
create index on parcels (player_id);

create table sol_purchases (
    player_id uuid not null references players,
    key text not null,
    lamports bigint not null,
    cost bigint not null,
    -- The one transfer that may be in flight, saved before it is sent, and the last block height at which it can land.
    transaction bytea,
    last_valid_height bigint,
    confirmed boolean not null default false,
    next_attempt timestamptz not null default now(),
    created_at timestamptz not null default now(),
    primary key (player_id, key)
);
create index on sol_purchases (next_attempt) where not confirmed;

create view worn as
select character_id, slot, item_key from gear where state = 'worn'
union all
select character_id, slot, item_key from worn_nfts;
