// Spares a test the hours of play that a strong character takes, by writing one into the stack's database.
import type { Catalog } from '../../app/src/generated/protocol.ts';
import { type Point, STILL, UNITS_PER_PIXEL } from '../../app/src/sim/engine.ts';
import { ERRAND_MS, type Player, until } from './player.ts';
import type { Stack } from './stack.ts';

export interface Career {
  area: string;
  /** In pixels of art. Without it, the area's arrival. */
  at?: Point;
  level: number;
  /** What it wears, by slot. It must have a weapon. */
  gear: { weapon: string; scroll?: string; skin?: string; companion?: string };
}

const quoted = (text?: string) => (text === undefined ? 'null' : `'${text.replaceAll("'", "''")}'`);

export const catalogOf = async (stack: Stack) => (await (await fetch(`${stack.url}/api/content`)).json()) as Catalog;

const idOf = (name: string) => `(select id from characters where name = ${quoted(name)})`;

/** Gives a character who is not being played potions, and every quest but the last. */
export async function writeCareer(stack: Stack, name: string, { area, at = STILL, level, gear }: Career) {
  const [catalog, id] = [await catalogOf(stack), idOf(name)];
  const last = catalog.quests.findLast(({ kind }) => kind === 'main');
  const done = catalog.quests.filter((quest) => quest !== last).map(({ key }) => key);
  const worn = Object.entries(gear).map(([slot, item]) => `(${id}, ${quoted(item)}, '${slot}', 'worn')`);
  await stack.sql(`
    update characters set xp = ${catalog.levels[level - 1] ?? 0}, level = ${level}, hp = 9999, current_area = '${area}',
      position_x = ${at.x * UNITS_PER_PIXEL}, position_y = ${at.y * UNITS_PER_PIXEL}, equipped_weapon = ${quoted(gear.weapon)},
      equipped_scroll = ${quoted(gear.scroll)}, equipped_skin = ${quoted(gear.skin)}, companion = ${quoted(gear.companion)}
    where id = ${id};
    delete from gear where character_id = ${id};
    insert into gear (character_id, item_key, slot, state) values ${worn.join()};
    insert into inventories values (${id}, 'royal_draught', 9) on conflict do nothing;
    insert into quest_flags select ${id}, unnest('{${done.join()}}'::text[]), true on conflict do nothing`);
}

/** Signs a guest out, and in again with that career. */
export async function returnAsVeteran(stack: Stack, hero: Player, career: Career) {
  const [{ area, level }, catalog, name] = [career, await catalogOf(stack), await hero.name()];
  const place = catalog.areas.find(({ key }) => key === area)?.name ?? area;
  const attempt = async () => {
    await hero.open('Menu');
    const left = new Date().toISOString();
    await hero.click('Back to the title');
    // The relay saves a character that has moved a moment after it leaves. A later save undoes this try.
    await stack.sql(`do $$ begin for try in 1..10 loop
      exit when (select updated_at > '${left}' from characters where id = ${idOf(name)});
      perform pg_sleep(0.1);
    end loop; end $$`);
    await writeCareer(stack, name, career);
    await hero.playAsGuest();
    await hero.page.locator('.whereabouts').waitFor();
    const shown = await hero.page.locator('.whereabouts, .vitals').allInnerTexts();
    return [place, `Lv ${level}`].every((words) => shown.join().includes(words));
  };
  await until(`return in ${place}`, attempt, ERRAND_MS);
}
