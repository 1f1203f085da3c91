// Spares a test the hours of play that a strong character takes, by writing one into the stack's database.
import type { Catalog } from '../../app/src/generated/protocol.ts';
import { PATIENCE_MS, type Player, until } from './player.ts';
import type { Stack } from './stack.ts';

export interface Career {
  area: string;
  level: number;
  /** What it wears, by slot. It must have a weapon. */
  gear: { weapon: string; scroll?: string; skin?: string; companion?: string };
}

const quoted = (text?: string) => (text === undefined ? 'null' : `'${text.replaceAll("'", "''")}'`);

export const catalogOf = async (stack: Stack) => (await (await fetch(`${stack.url}/api/content`)).json()) as Catalog;

/** Signs a guest out and in again as one who has potions, and has done every quest but the last. */
export async function returnAsVeteran(stack: Stack, hero: Player, { area, level, gear }: Career) {
  const [catalog, name] = [await catalogOf(stack), await hero.name()];
  const place = catalog.areas.find(({ key }) => key === area)?.name ?? area;
  const last = catalog.quests.findLast(({ kind }) => kind === 'main');
  const done = catalog.quests.filter((quest) => quest !== last).map(({ key }) => key);
  const id = `(select id from characters where name = ${quoted(name)})`;
  const worn = Object.entries(gear).map(([slot, item]) => `(${id}, ${quoted(item)}, '${slot}', 'worn')`);
  const attempt = async () => {
    await hero.page.keyboard.press('KeyO');
    const left = new Date().toISOString();
    await hero.click('Back to the title');
    // The relay saves a character a moment after it leaves, which would undo an earlier change.
    await stack.sql(`do $$ begin for try in 1..50 loop
      exit when (select updated_at > '${left}' from characters where id = ${id});
      perform pg_sleep(0.1);
    end loop; end $$`);
    await stack.sql(`
      update characters set xp = ${catalog.levels[level - 1] ?? 0}, level = ${level}, hp = 9999,
        current_area = '${area}', position_x = 0, position_y = 0, equipped_weapon = ${quoted(gear.weapon)},
        equipped_scroll = ${quoted(gear.scroll)}, equipped_skin = ${quoted(gear.skin)}, companion = ${quoted(gear.companion)}
      where id = ${id};
      delete from gear where character_id = ${id};
      insert into gear (character_id, item_key, slot, state) values ${worn.join()};
      insert into inventories values (${id}, 'royal_draught', 9) on conflict do nothing;
      insert into quest_flags select ${id}, unnest('{${done.join()}}'::text[]), true on conflict do nothing`);
    await hero.playAsGuest();
    await hero.page.locator('.whereabouts').waitFor();
    const shown = await hero.page.locator('.whereabouts, .vitals').allInnerTexts();
    return [place, `Lv ${level}`].every((words) => shown.join().includes(words));
  };
  await until(`return in ${place}`, attempt, 4 * PATIENCE_MS);
}
