-- Characters as the protocol shows them. $1 holds ids of characters, or of their players.
select c.player_id, c.position_x, c.position_y, json_build_object(
    'id', c.id, 'name', c.name, 'hero', c.hero_key, 'primaryColor', c.primary_color, 'accentColor', c.accent_color,
    'startingWeapon', c.starting_weapon, 'weapon', c.equipped_weapon, 'scroll', c.equipped_scroll,
    'relic', c.equipped_relic, 'skin', c.equipped_skin, 'companion', c.companion,
    'level', c.level, 'xp', c.xp, 'hp', c.hp, 'maxHp', c.max_hp, 'renown', c.renown, 'landPlots', c.land_plots,
    'area', c.current_area, 'reputation', p.reputation,
    'questFlags', (select coalesce(json_object_agg(flag_key, value), '{}') from quest_flags f where character_id = c.id and flag_holds(f)),
    'journal', json_build_object('offered', '[]'::json, 'active', (
        select coalesce(json_agg(json_build_object('quest', quest_key, 'progress', tallies, 'ready', false) order by accepted_at), '[]')
        from quest_progress where character_id = c.id
    )),
    'inventory', (
        select coalesce(json_agg(carried order by item, equipped desc, id, mint), '[]') from (
            select item_key as item, quantity, bound, false as equipped, null::uuid as id, null as mint, false as minting
            from inventories where character_id = c.id and quantity > 0
            union all
            -- A character can hold more gear than a socket takes.
            (select item_key, 1, bound, state = 'worn', id, null, state = 'minting'
            from gear g where character_id = c.id and state in ('carried', 'worn', 'minting')
                and (state <> 'minting' or not exists (select from nfts where mint = g.mint))
            order by state = 'carried', created_at desc limit 400)
            union all
            -- A wallet can hold more NFTs than a socket takes. The worn come first, then a copy of each kind in turn.
            (select n.kind, 1, false, w.mint is not null as is_worn, null, n.mint, false
            from nfts n left join worn_nfts w on w.mint = n.mint and w.character_id = c.id
            where n.holder = p.wallet_address and n.kind <> 'deed'
            order by is_worn desc, row_number() over (partition by n.kind order by n.mint), n.kind limit 150)
        ) carried
    )
)
from characters c, lateral (select * from players where id = c.player_id limit 1) p
-- The subqueries hide the ids from the planner, which then keeps one plan: making it takes ten times as long as a read.
where c.id = any((select $1)::uuid[]) or c.player_id = any((select $1)::uuid[])
order by c.created_at
