-- What `selda recover` needs, and its record.

-- A recovery adds a row for each NFT whose piece the database never had. No character carried those.
alter table gear alter character_id drop not null, add check (character_id is not null or state in ('minted', 'burned'));

-- The id that a piece has when it is delivered.
alter table parcels add piece uuid not null default gen_random_uuid();

create table recoveries (
    id bigint generated always as identity primary key,
    relay_key text not null,
    report jsonb not null,
    created_at timestamptz not null default now()
);
