// An item explained: its numbers against the worn gear, and what its family, spell, perk and binding mean.
import type { BlowStyle, Carried, ItemInfo, Perk, Spell } from '../generated/protocol.ts';
import { catalog, itemInfo, monsterInfo, nodeInfo } from '../net/content.ts';
import { character } from '../net/session.ts';
import { needed } from '../quests/log.ts';
import { TICK_MS, UNITS_PER_TILE } from '../sim/engine.ts';
import { Coins, Facts, Icon, ItemName } from '../ui/parts.tsx';

const SOURCES_NAMED = 3;

const FAMILIES: Record<BlowStyle, [string, string]> = {
  slash: ['Slash', 'Every third swing in a row is a hard one, all round you.'],
  thrust: ['Thrust', 'Goes through a guard, and is hardest at the tip.'],
  smash: ['Smash', 'Knocks a monster back, and out of its attack.'],
};

const PERKS: Record<Perk, [string, string]> = {
  thorns: ['Thorns', 'A monster takes the damage that it deals you.'],
  leech: ['Leech', 'Each blow heals you by a twentieth of its damage.'],
  nimble: ['Nimble', 'Dodge twice as often. The first blow after a dodge is doubled.'],
  haste: ['Haste', 'Read your scroll twice as often.'],
  fury: ['Fury', 'Below half health, your blows are half as hard again.'],
  angler: ['Angler', 'Gathering takes half as long, and fish bite for twice as long.'],
};

const seconds = (ticks: number) => (ticks * TICK_MS) / 1000;
const power = (effect: Spell['effect']) => (info: ItemInfo) => (info.spell?.effect === effect ? info.spell.power : 0);

const WAIT = 'Cooldown in seconds';
const STATS: Record<string, (info: ItemInfo) => number> = {
  Damage: ({ weapon, bonus }) => (weapon?.damage ?? 0) + bonus.damage,
  'Blows a second': ({ weapon }) => (weapon ? 1 / seconds(weapon.cooldown) : 0),
  'Spell damage': power('damage'),
  Heals: (info) => info.heals + power('heal')(info),
  Shields: power('shield'),
  'Seconds held': (info) => seconds(power('control')(info)),
  'Reach in tiles': ({ weapon, spell }) => ((weapon ?? spell)?.reach ?? 0) / UNITS_PER_TILE,
  [WAIT]: ({ spell }) => seconds(spell?.cooldown ?? 0),
  Health: ({ bonus }) => bonus.maxHp,
};

function spellText({ slot }: ItemInfo, { effect }: Spell): [string, string] {
  if (slot === 'companion') {
    const does = { damage: 'attacks', heal: 'heals you', shield: 'shields you', control: 'holds monsters still' };
    return ['Helper', `Follows you, and ${does[effect]} by itself.`];
  }
  const does = {
    damage: 'blasts the monsters where you aim',
    heal: 'heals you and the friends near you',
    shield: 'shields you and the friends near you',
    control: 'holds monsters still',
  };
  return ['Spell', `Reading it ${does[effect]}. It is never used up.`];
}

/** An item's numbers, each beside its gain or loss against `worn`, and the rules that it brings. */
export function ItemStats({ info, worn }: { info: ItemInfo; worn?: ItemInfo }) {
  const tenths = (value: number) => Math.round(value * 10);
  const rows = Object.entries(STATS).map(([name, of]) => {
    const [own, other] = [tenths(of(info)), tenths(of(worn ?? info))];
    const gain = (own - other) / 10;
    const isBetter = name === WAIT ? gain < 0 : gain > 0;
    const shown = [
      own / 10,
      gain !== 0 && <span class={isBetter ? 'good' : 'bad'}> ({gain > 0 ? `+${gain}` : gain})</span>,
    ];
    return [name, own || other ? shown : undefined] as const;
  });
  const { weapon, spell, perk, value } = info;
  const rules = [weapon && FAMILIES[weapon.style], spell && spellText(info, spell), perk && PERKS[perk]];
  return (
    <>
      {rules.map(
        (rule) =>
          rule && (
            <p>
              <span class="gold">{rule[0]}.</span> {rule[1]}
            </p>
          ),
      )}
      <Facts
        of={{ ...Object.fromEntries(rows), 'Merchant pays up to': value ? <Coins amount={value} /> : undefined }}
      />
    </>
  );
}

function binding({ mint, minting, bound, id }: Carried, { mintable }: ItemInfo) {
  if (mint) return 'An NFT in your wallet. It is yours to wear while you hold it.';
  if (minting) return 'Locked until it is minted, or its voucher expires.';
  if (bound) return 'Bound: it cannot be minted or pass to another player.';
  return id && mintable ? 'Unbound: with a wallet, it can be traded or minted as an NFT.' : undefined;
}

export const sourcesOf = (item: string) =>
  (itemInfo(item)?.sources ?? [])
    .slice(0, SOURCES_NAMED)
    .map((key) => (monsterInfo(key) ?? nodeInfo(key))?.name)
    .join(', ');

function uses({ key }: ItemInfo) {
  const made = catalog.items.filter(({ recipe }) => recipe?.needs.some(({ item }) => item === key));
  return made.length > 0 && `Crafts into ${made.map(({ name }) => name).join(', ')}.`;
}

export function ItemCard({ item, carried }: { item: string; carried?: Carried }) {
  const [info, hero] = [itemInfo(item), character.value];
  if (!info || !hero) return null;
  const { slot, rarity, heals } = info;
  const worn = slot && !carried?.equipped ? itemInfo(hero[slot] ?? '') : undefined;
  const wanted = needed(hero, item);
  const notes = [worn && `Compared with your ${worn.name}.`, uses(info), carried && binding(carried, info)];
  return (
    <div class="item-card">
      <div class="row">
        <span class={`cell ${rarity}`}>
          <Icon name={item} />
        </span>
        <div>
          <h3>
            <ItemName item={item} />
          </h3>
          <p class="dim notes">
            {rarity} {slot ?? (heals ? 'consumable' : 'material')}
            {carried?.equipped && ', worn'}
          </p>
        </div>
      </div>
      <p class="dim">{info.description}</p>
      <ItemStats info={info} worn={worn} />
      {wanted > 0 && <p class="gold">Your quests need {wanted}.</p>}
      {notes.map((note) => note && <p class="dim">{note}</p>)}
    </div>
  );
}
