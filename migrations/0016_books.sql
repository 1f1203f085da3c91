-- Indexes by which a page of the market, or a claim, costs the same however long its book or its queue is.

-- An expired order stays on the chain until someone closes it. Once marked, it is out of the way of public searches.
alter table listings add lapsed boolean not null default false;
alter table bids add lapsed boolean not null default false;
create index on listings (expires) where expires is not null and not lapsed;
create index on bids (expires) where expires is not null and not lapsed;

drop index listings_expr_price_mint_idx, listings_kind_rarity_price_mint_idx, listings_kind_price_idx,
    listings_placed_mint_idx, listings_kind_placed_mint_idx,
    bids_expr_price_address_idx, bids_kind_rarity_price_address_idx, bids_kind_price_idx,
    bids_placed_address_idx, bids_bidder_idx,
    market_listings_int8_id_idx;

-- A run is the orders of one rarity: all of them, those of a kind, or those of a wallet. Each is kept by price and by
-- time. The minus keeps a search by kind off the wider index, where it would walk past every other kind. The price at
-- the end lets a search by time pass over other prices without reading their rows.
create index on listings ((-rarity), price, mint) where not lapsed;
create index on listings ((-rarity), placed, mint, price) where not lapsed;
create index on listings (kind, rarity, price, mint) where not lapsed;
create index on listings (kind, rarity, placed, mint, price) where not lapsed;
create index on listings (seller, (-rarity), price, mint);
create index on listings (seller, (-rarity), placed, mint);

create index on bids ((-rarity), price, address) where not lapsed;
create index on bids ((-rarity), placed, address, price) where not lapsed;
create index on bids (kind, rarity, price, address) where not lapsed;
create index on bids (kind, rarity, placed, address, price) where not lapsed;
create index on bids (bidder, (-rarity), price, address);
create index on bids (bidder, (-rarity), placed, address);

-- Floors.
create index on listings (kind, price) where buyer is null and not lapsed;
create index on bids (kind, price) where mint is null and not lapsed;

-- On the Bazaar a run is a kind. The whole book has two indexes of its own, and the `+ 0` keeps runs off them.
create index on market_listings
    (item_key, ((extract(epoch from created_at at time zone 'utc') * 1000000)::int8), (id::text), price_selda) where status = 'open';
create index on market_listings ((price_selda + 0), (id::text)) where status = 'open';
create index on market_listings
    (((extract(epoch from created_at at time zone 'utc') * 1000000)::int8 + 0), (id::text), (price_selda + 0)) where status = 'open';

-- The queue is nearly always empty, so Postgres would search it for one player's claims, and in a rush read all of it
-- each time. Only a query that compares `next_attempt` can use this index.
drop index claims_next_attempt_idx;
create index on claims (next_attempt) where status = 'pending' and next_attempt is not null;
