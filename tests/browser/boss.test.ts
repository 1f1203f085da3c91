// A party's evening in short: it forms, readies, beats a boss, and keeps what it won.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { enter, formParty, propose } from './company.ts';
import type { Player } from './player.ts';
import { setTable } from './table.ts';
import { returnAsVeteran } from './veteran.ts';

const ARENA = 'Heartwood Ring';
/** The Bramble King's. */
const REWARD = { xp: 220, selda: '20', loot: 'Bramble Heart, 1' };
/** With potions, it heals faster than the King can hurt. */
const GEAR = { weapon: 'obelisk_maul', scroll: 'scroll_spring', companion: 'pet_wisp' };

const { stack, seat } = await setTable();

async function hasReward(hero: Player) {
  await hero.hasBalance(REWARD.selda);
  await hero.open('Inventory');
  await hero.window.getByRole('button', { name: REWARD.loot }).waitFor();
  await hero.click('Close');
  const xp = await hero.experience();
  // A landmark and the King's slimes give a little more.
  assert.ok(xp >= REWARD.xp, `${xp} XP`);
  return xp;
}

test('a party readies, enters an arena and beats its boss, and each reward survives a restart', async (t) => {
  const party = [await seat(t), await seat(t)] as const;
  const [leader, friend] = party;
  const each = <Outcome>(act: (hero: Player) => Promise<Outcome>) => Promise.all(party.map(act));
  await each(async (hero) => {
    await hero.playAsGuest();
    await returnAsVeteran(stack, hero, { area: 'greenwood_plaza', level: 19, gear: GEAR });
    await hero.hasBalance('0');
    assert.ok((await hero.experience()) < REWARD.xp / 2);
  });

  await formParty(leader, friend);
  await propose(leader, ARENA);
  await friend.sees('1 of 2 ready');
  assert.equal(await leader.page.locator('.whereabouts').getByText(ARENA).count(), 0);
  await enter(ARENA, leader, friend);
  await leader.plate(await friend.name()).waitFor({ state: 'attached' });

  await each((hero) => hero.fightBoss('greenwood_arena', hero.page.locator('.whereabouts').getByText('20 SELDA')));
  const won = await each(hasReward);

  await each((hero) => hero.page.goto('about:blank'));
  await stack.halt();
  await stack.resume();
  const kept = await each(async (hero) => {
    await hero.page.goto(stack.url);
    await hero.playAsGuest();
    return hasReward(hero);
  });
  assert.deepEqual(kept, won);
  await stack.run('audit');
});
