-- What lets several relays serve one world.

-- Each start of a relay takes a number.
create sequence node_numbers as int;

create table world (
    only_row boolean primary key default true check (only_row),
    -- Keeps worlds that share a Valkey apart.
    id uuid not null default gen_random_uuid(),
    -- Rises each time that a node takes the lead.
    lead_term bigint not null default 0
);
insert into world default values;

-- The node that may save the player's characters. The term rises whenever that becomes another.
alter table players
    add column writer_node int,
    add column writer_term bigint not null default 0;
