-- Carrying a guest to another browser. Tokens are kept only as SHA-256 hashes.

-- A guest's one unused link.
create table handovers (
    player_id uuid primary key references players on delete cascade,
    token bytea not null unique,
    expires_at timestamptz not null
);

-- The guest tokens of browsers that have used a link. The first browser's is in `players`.
create table carried_guests (
    token bytea primary key,
    player_id uuid not null references players on delete cascade,
    created_at timestamptz not null default clock_timestamp()
);

create index on carried_guests (player_id);
