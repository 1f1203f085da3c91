-- Friends, blocks, reports, face-to-face trades and the leaderboards.

-- One player's side of what stands between two. A block has one side; a friendship or a request has both.
create table ties (
    player_id uuid not null references players,
    other_id uuid not null references players,
    -- The other's character through which the tie was made.
    known_as uuid not null references characters,
    tie text not null check (tie in ('friend', 'sent', 'received', 'blocked')),
    primary key (player_id, other_id),
    check (player_id <> other_id)
);
create index on ties (other_id);

-- Each player's last lines, for a report to copy: {at, name, scope, text}, and for a whisper the player it went `to`.
create table recent_chat (
    player_id uuid primary key references players,
    lines jsonb[] not null
);

create table reports (
    id uuid primary key default gen_random_uuid(),
    reporter_id uuid not null references players,
    -- Its player is the one reported. `name` is what it was called then.
    character_id uuid not null references characters,
    name text not null,
    offence text not null,
    note text not null,
    lines jsonb not null,
    created_at timestamptz not null default now()
);
create index on reports (reporter_id, created_at);
create index on reports (created_at);

-- What each side of a finished trade gave. Its SELDA is also in the ledger, under the key `swap:TRADE:GIVER`.
create table trades (
    id uuid not null,
    giver_id uuid not null references characters,
    taker_id uuid not null references characters,
    items jsonb not null,
    amount bigint not null,
    created_at timestamptz not null default now(),
    primary key (id, giver_id)
);

-- Each character's fastest clear of each dungeon and arena.
create table clears (
    area text not null,
    character_id uuid not null references characters,
    milliseconds int not null,
    players int not null,
    cleared_at timestamptz not null default now(),
    primary key (area, character_id)
);

-- A page of a leaderboard is one short run of one of these.
create index on clears (area, milliseconds, character_id);
create index on characters (xp, id) where xp > 0;
create index on characters (renown, id) where renown > 0;
