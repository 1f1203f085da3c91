-- The ledger, and what passes between it and the chain. Amounts are millionths of a SELDA.

-- Each entry moves an amount from one book to another. A book without a player lies outside the game.
create table ledger (
    id bigint generated always as identity primary key,
    key text not null unique,
    kind text not null,
    from_book text not null,
    from_player uuid references players,
    to_book text not null,
    to_player uuid references players,
    amount bigint not null check (amount > 0),
    note text not null,
    created_at timestamptz not null default now(),
    check ((from_player is not null) = (from_book in ('balance', 'waiting'))),
    check ((to_player is not null) = (to_book in ('balance', 'waiting', 'claimed')))
);
create index on ledger (kind) include (amount) where kind = 'deposit';

-- The sums of the players' books. Outside books have no row, so no row is written by everyone.
create table balances (
    player_id uuid not null references players,
    book text not null,
    amount bigint not null check (amount >= 0),
    primary key (player_id, book)
);

create function post_entry() returns trigger language plpgsql as $$
begin
    if new.from_player is not null then
        update balances set amount = amount - new.amount where player_id = new.from_player and book = new.from_book;
        if not found then
            raise check_violation using message = 'the book is empty';
        end if;
    end if;
    if new.to_player is not null then
        insert into balances values (new.to_player, new.to_book, new.amount)
        on conflict (player_id, book) do update set amount = balances.amount + excluded.amount;
    end if;
    return null;
end $$;
create trigger post_entry after insert on ledger for each row execute function post_entry();

create function refuse_rewrite() returns trigger language plpgsql as $$
begin
    raise exception 'the ledger is append-only';
end $$;
create trigger append_only before update or delete or truncate on ledger execute function refuse_rewrite();

-- What each player has drawn from the daily budget. Days and hours are UTC.
create table earnings (
    player_id uuid not null references players,
    day date not null,
    amount bigint not null,
    primary key (player_id, day)
);

-- What the relays have leased of each hour's budget.
create table emission_hours (
    hour bigint primary key,
    leased bigint not null
);

-- The lamports that the relay has spent each day on players' behalf.
create table sponsor_days (
    day date not null,
    purpose text not null,
    lamports bigint not null,
    primary key (day, purpose)
);

create table claims (
    player_id uuid not null references players,
    key text not null,
    amount bigint not null,
    fee bigint not null,
    -- Charged for rent that the relay has yet to advance; given back if the player ends up sending the claim.
    rent_paid bigint not null,
    -- The wallet's lifetime total once this claim is added. The chain has paid the claim when it has paid this much.
    total bigint not null,
    status text not null check (status in ('pending', 'voucher', 'confirmed')),
    reason text,
    signature text,
    next_attempt timestamptz not null default now(),
    created_at timestamptz not null default clock_timestamp(),
    primary key (player_id, key),
    unique (player_id, total)
);
create index on claims (next_attempt) where status = 'pending';
create index on claims (signature);

-- Finalized payouts and deposits, one row for each event.
create table treasury_events (
    id uuid primary key default gen_random_uuid(),
    character_id uuid references characters,
    wallet_address text not null,
    event_type text not null,
    amount_selda numeric not null,
    signature text not null,
    event_index int not null,
    metadata jsonb not null default '{}',
    created_at timestamptz not null default now(),
    unique (signature, event_index)
);
create index on treasury_events (wallet_address);

-- The one deployment that this database belongs to.
create table deployment (
    only_row boolean primary key default true check (only_row),
    program_id text not null,
    deployment_id bytea not null,
    selda_mint text not null,
    -- What the operator has put behind the ledger: the treasury, plus payouts, less deposits and announced withdrawals.
    backing bigint not null,
    -- The newest finalized transaction whose events are recorded.
    cursor text,
    -- Why nothing may be signed, once the chain has shown that this database is behind it.
    halted text
);
