-- Admins, the record of what they do, mutes and bans, who is online, and the treasury's history.

-- `key` is spent by its action, so a request that comes again does nothing.
create table admin_record (
    id bigint generated always as identity primary key,
    key uuid not null unique,
    who text not null,
    action text not null,
    what text not null,
    why text not null,
    created_at timestamptz not null default now()
);

create function keep_record() returns trigger language plpgsql as $$
begin
    raise exception 'the record is append-only';
end $$;
create trigger append_only before update or delete or truncate on admin_record execute function keep_record();

-- The admins of a `selda dev`. A served relay reads only its settings.
create table appointed_admins (wallet text primary key);

-- Texts and tokens are kept only as SHA-256 hashes.
create table admin_challenges (
    message bytea primary key,
    input jsonb not null,
    expires_at timestamptz not null
);
create index on admin_challenges (expires_at);

create table admin_sessions (
    token bytea primary key,
    wallet text not null,
    expires_at timestamptz not null
);

-- One that has no end is for good.
create table sanctions (
    player_id uuid not null references players,
    kind text not null check (kind in ('mute', 'ban')),
    why text not null,
    ends_at timestamptz,
    created_at timestamptz not null default now(),
    primary key (player_id, kind)
);
create view sanctions_in_force as select * from sanctions where ends_at is null or ends_at > now();

alter table reports add resolved_at timestamptz, add resolution text;
create index on reports (created_at) where resolved_at is null;
create index on reports (resolved_at) where resolved_at is not null;

-- Each relay's own players, as [{player, character, area}].
create unlogged table rolls (
    node bigint primary key,
    players jsonb not null,
    called_at timestamptz not null
);

-- The last reading of each hour, counted from 1970.
create table treasury_hours (
    hour bigint primary key,
    treasury numeric(20) not null,
    owed numeric(20) not null
);

-- New SELDA that the treasury stands behind. What waits for a guest or for the budgets is counted when it is released.
create view emitted as
    select created_at, amount from ledger where to_book = 'balance' and (from_book = 'emission' or kind = 'release');
create index on ledger (created_at) include (amount)
    where to_book = 'balance' and (from_book = 'emission' or kind = 'release');
