-- Players, their characters and what those carry.

-- A wallet, or a guest. Tokens are kept only as SHA-256 hashes.
create table players (
    id uuid primary key,
    wallet_address text unique,
    guest_token bytea unique,
    adopted_by uuid references players,
    resume_token bytea unique,
    resume_until timestamptz,
    created_at timestamptz not null default now(),
    last_seen_at timestamptz not null default now(),
    check (num_nonnulls(wallet_address, guest_token, adopted_by) = 1)
);

create table characters (
    id uuid primary key,
    player_id uuid not null references players,
    name text not null,
    name_key text not null unique,
    hero_key text not null,
    primary_color text not null,
    accent_color text not null,
    starting_weapon text not null,
    equipped_weapon text not null,
    equipped_scroll text,
    equipped_relic text,
    equipped_skin text,
    companion text,
    level int not null default 1,
    xp int not null default 0 check (xp >= 0),
    hp int not null,
    max_hp int not null,
    renown int not null default 0,
    land_plots int not null default 0,
    current_area text not null,
    position_x int not null,
    position_y int not null,
    created_at timestamptz not null default clock_timestamp(),
    updated_at timestamptz not null default now()
);
create index on characters (player_id, created_at);

-- What stacks.
create table inventories (
    character_id uuid not null references characters,
    item_key text not null,
    quantity int not null default 1 check (quantity >= 0),
    bound boolean not null default false,
    primary key (character_id, item_key)
);

-- One row for each piece that has a slot. A minted piece keeps its row, so that its id is known to be ours.
create table gear (
    id uuid primary key default gen_random_uuid(),
    character_id uuid not null references characters,
    item_key text not null,
    slot text not null,
    bound boolean not null default false,
    state text not null default 'carried' check (state in ('carried', 'worn', 'listed', 'minting', 'minted', 'burned')),
    -- Once it has had a voucher: its NFT's address, and the Unix time from which no voucher for it is good.
    mint text,
    voucher_expires bigint,
    created_at timestamptz not null default clock_timestamp(),
    check (state <> 'minting' or voucher_expires is not null)
);
create index on gear (character_id, item_key);
create index on gear (character_id, (state = 'carried'), created_at desc) where state in ('carried', 'worn', 'minting');
create unique index on gear (character_id, slot) where state = 'worn';
create index on gear (voucher_expires) where state = 'minting';

create table quest_flags (
    character_id uuid not null references characters,
    flag_key text not null,
    value boolean not null,
    updated_at timestamptz not null default now(),
    primary key (character_id, flag_key)
);

-- The last batch of rewards that each running relay has committed, so that a retry cannot repeat one.
create table scribes (
    id uuid primary key,
    batch bigint not null,
    updated_at timestamptz not null default now()
);
