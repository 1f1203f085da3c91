-- The quests that characters have accepted and not finished. Finished ones are in `quest_flags`.

create table quest_progress (
    character_id uuid not null references characters,
    quest_key text not null,
    -- For each goal, the deeds done since it was accepted.
    tallies int[] not null default '{}',
    accepted_at timestamptz not null default clock_timestamp(),
    primary key (character_id, quest_key)
);

-- The SELDA that each player has had from each quest or boss. `period` is 'once', or a day.
create table prizes (
    player_id uuid not null references players,
    source text not null,
    period text not null,
    amount bigint not null,
    primary key (player_id, source, period)
);

-- A flag under `today/` lapses at midnight UTC. Its row is used again, so they never pile up.
create function flag_holds(flag quest_flags) returns boolean language sql stable
return flag.flag_key not like 'today/%' or flag.updated_at >= date_trunc('day', now(), 'utc');
