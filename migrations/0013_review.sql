-- Claims that are held for review, what the fraud checks go by, and the transactions that the relay pays for.

alter table ledger
    drop constraint ledger_check,
    drop constraint ledger_check1,
    add constraint from_a_player check ((from_player is not null) = (from_book in ('balance', 'waiting', 'held'))),
    add constraint to_a_player check ((to_player is not null) = (to_book in ('balance', 'waiting', 'held', 'claimed')));

-- A claim that is outside its wallet's total. Its release makes it a row of `claims`, under the same key.
create table holds (
    id uuid primary key default gen_random_uuid(),
    player_id uuid not null references players,
    key text not null,
    amount bigint not null check (amount > 0),
    -- The rent that it will be charged, and whether the player is to send it.
    fee bigint not null,
    by_player boolean not null,
    reason text not null,
    evidence text not null,
    state text not null default 'held' check (state in ('held', 'released', 'forfeited')),
    -- Decided, and the player has yet to be told.
    is_news boolean not null default false,
    created_at timestamptz not null default clock_timestamp(),
    unique (player_id, key)
);
create index on holds (created_at) where state = 'held';
create index on holds (id) where is_news;

create view claims_and_holds as
select player_id, key, amount, fee, total, status, reason, signature, created_at from claims
union all
select player_id, key, amount, fee, 0, state, reason, null, created_at from holds where state <> 'released';

create table withdrawals (
    player_id uuid primary key references players,
    -- The part of the balance that was deposited or granted, and so is never held.
    own bigint not null default 0 check (own >= 0),
    -- All else that the wallet has claimed or spent on SOL, and how much of that it had at its last release.
    taken bigint not null default 0,
    cleared bigint not null default 0
);

-- Own money is the first to be taken out, and the last to be spent in the game. This runs after `post_entry`.
create function track_own() returns trigger language plpgsql as $$
begin
    if new.from_book = 'balance' then
        update withdrawals w
        set own = case when new.kind in ('claim', 'rent', 'sol', 'recovery') then greatest(w.own - new.amount, 0) else least(w.own, b.amount) end
        from balances b where w.player_id = new.from_player and w.own > 0 and (b.player_id, b.book) = (w.player_id, 'balance');
    else
        insert into withdrawals (player_id, own) values (new.to_player, new.amount)
        on conflict (player_id) do update set own = withdrawals.own + excluded.own;
    end if;
    return null;
end $$;
create trigger track_own after insert on ledger for each row
when (new.from_book = 'balance' or (new.to_book = 'balance' and new.kind in ('deposit', 'grant', 'rent_refund')))
execute function track_own();

insert into withdrawals (player_id, own)
select player_id, least(b.amount, sum(l.amount)) from balances b join ledger l on l.to_player = b.player_id
where b.book = 'balance' and l.kind in ('deposit', 'grant') group by player_id, b.amount;

-- What a player has had from another since their last release, less what went back. Goods count at the hub's full prices.
create table feeds (
    taker uuid not null references players,
    giver uuid not null references players,
    selda numeric not null,
    goods numeric not null,
    changed_at timestamptz not null default clock_timestamp(),
    primary key (taker, giver)
);

-- The worth of what rooms gave a player in their latest hour, and in their best since their last release.
create table hauls (
    player_id uuid primary key references players,
    hour timestamptz not null,
    worth bigint not null,
    best bigint not null,
    best_at timestamptz not null default clock_timestamp()
);
create index on players (adopted_by) where adopted_by is not null;

-- The one delivery that may be in flight to a wallet. Each change moves `round` on, so a courier that stalled changes nothing.
create table deliveries (
    player_id uuid primary key references players,
    round bigint not null,
    transaction bytea,
    last_valid_height bigint,
    -- The rent that it advances: as charged, and as counted against that day's budget.
    rent bigint not null,
    rent_lamports bigint not null,
    day date not null default (now() at time zone 'utc')::date
);

-- The transfer that paid it, which after a restore may be one that the database never saved.
alter table sol_purchases add signature text;
