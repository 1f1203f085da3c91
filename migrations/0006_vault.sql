-- The Vault: records, finished duels and seasons.

alter table players
    add vault_score int not null default 0 check (vault_score >= 0),
    add reputation int not null default 50 check (reputation between 0 and 100),
    add duels int not null default 0,
    add streak int not null default 0,
    add best_streak int not null default 0,
    -- The player's last action against the Arbiter.
    add arbiter_memory text check (arbiter_memory in ('trust', 'betray', 'run'));
create index on players (vault_score desc, duels, id) where duels > 0 and adopted_by is null;

-- A duel is written only with its result, so one that a relay did not finish leaves nothing behind.
create table vault_duels (
    id uuid primary key,
    first_player uuid not null references players,
    -- Null for the Arbiter.
    second_player uuid references players,
    -- `game:result`, as the first player was sent it.
    result jsonb not null,
    ended_at timestamptz not null default clock_timestamp()
);
create index on vault_duels (first_player, ended_at);
create index on vault_duels (second_player, ended_at);

-- A season keeps the terms that it opened with. Closing it freezes its ratings, and then it is paid.
create table vault_seasons (
    number int primary key,
    ends_at timestamptz not null,
    purse bigint not null,
    qualifying_duels int not null,
    state text not null default 'open' check (state in ('open', 'closed', 'paid'))
);
create unique index on vault_seasons (state) where state = 'open';

create table vault_ratings (
    season int not null references vault_seasons,
    player_id uuid not null references players,
    points int not null,
    duels int not null,
    -- Of two with the same points, the one who had them first is ahead.
    reached_at timestamptz not null default clock_timestamp(),
    prize bigint,
    primary key (season, player_id)
);
create index on vault_ratings (season, points desc, reached_at, player_id);

-- Who has had a rated duel with whom.
create table vault_meetings (
    season int not null references vault_seasons,
    lower_player uuid not null references players,
    higher_player uuid not null references players,
    primary key (season, lower_player, higher_player),
    check (lower_player < higher_player)
);
