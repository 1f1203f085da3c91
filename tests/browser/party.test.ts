// Forming a party, by link, by name and through the finder.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Player } from './player.ts';
import { PHONE, setTable } from './table.ts';

const { stack, seat } = await setTable();

const healthOf = ({ page }: Player, name: string) => page.getByRole('meter', { name: `${name}’s health` });

test('an invite link puts a newcomer into the party and its room', async (t) => {
  const host = await seat(t);
  await host.context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await host.playAsGuest();
  await host.click('Travel');
  await host.click(/^Greenwood Expanse/);
  await host.arrives('greenwood');
  await host.click('Party');
  await host.click('Copy invite link');
  await host.sees('Copied.');
  const link = await host.page.evaluate(() => navigator.clipboard.readText());

  const friend = await seat(t, { device: PHONE, address: link });
  await friend.sees('A friend’s party awaits you');
  await friend.playAsGuest();
  await friend.arrives('greenwood');
  const [hostName, friendName] = await Promise.all([host.name(), friend.name()]);
  await healthOf(friend, hostName).waitFor();
  await host.sees(friendName, host.window);
  assert.equal(friend.page.url(), `${stack.url}/`);

  await host.dismiss();
  await healthOf(host, friendName).waitFor();
  await host.click('Room');
  await host.say('follow me');
  await friend.sees(`[Party] ${hostName}: follow me`);
  await host.click('Travel');
  await host.click(/^Marketplace/);
  await friend.click('Follow');
  await friend.arrives('marketplace');
  await healthOf(friend, hostName).waitFor();
});

test('a stranger joins through the finder, is kicked, and comes back by invitation', async (t) => {
  const [leader, seeker] = [await seat(t), await seat(t)];
  for (const player of [leader, seeker]) await player.playAsGuest();
  const name = await seeker.name();
  await leader.approach('marketplace', 'npc', 'herald');
  await leader.page.getByLabel('Seek company for').selectOption('greenwood');
  await leader.click('List my party');
  await leader.sees('Yours');

  await seeker.click('Party');
  await seeker.click('Party finder');
  await seeker.click('Join');
  await healthOf(seeker, await leader.name()).waitFor();

  await leader.dismiss();
  await leader.page.keyboard.press('KeyP');
  await leader.click(`Kick ${name}`);
  await seeker.page.getByRole('list', { name: 'Party members' }).waitFor({ state: 'detached' });
  await leader.page.getByLabel('Invite by name').fill(name.toUpperCase());
  await leader.click('Invite');
  await seeker.click('Join');
  await leader.click(`Promote ${name}`);
  await leader.window.getByRole('listitem').filter({ hasText: name }).getByRole('img', { name: 'Leader' }).waitFor();
});
