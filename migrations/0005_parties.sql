-- Parties, kept so that they outlast a restart of the relay.

create table parties (
    id uuid primary key,
    leader_character_id uuid not null references characters,
    -- A listed party is in the finder, with the area that it is bound for as its goal.
    status text not null check (status in ('private', 'listed')),
    goal text,
    -- The invite link's token is kept as it is, because members copy it again. It opens nothing but the party.
    link_token text,
    link_expires_at timestamptz,
    link_uses_left int,
    created_at timestamptz not null,
    check (num_nulls(link_token, link_expires_at, link_uses_left) in (0, 3))
);

create table party_members (
    party_id uuid not null references parties on delete cascade,
    character_id uuid not null unique references characters,
    joined_at timestamptz not null,
    primary key (party_id, character_id)
);
