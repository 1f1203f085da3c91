// What players do as a party: form it, and pass its ready check.
import type { Player } from './player.ts';

export async function formParty(leader: Player, ...others: Player[]) {
  await leader.open('Party');
  for (const other of others) {
    await leader.page.getByLabel('Invite by name').fill(await other.name());
    await leader.click('Invite');
    await other.click('Join');
    await other.page.getByRole('list', { name: 'Party members' }).waitFor();
  }
  await leader.click('Close');
}

/** The leader chooses a dungeon or a boss of this world on the map, which asks the others whether they are ready. */
export async function propose(leader: Player, place: string) {
  await leader.open('Travel');
  await leader.choose(/Here/);
  await leader.click(new RegExp(`^${place}`));
}

export async function enter(place: string, leader: Player, ...others: Player[]) {
  for (const other of others) await other.click('Ready');
  for (const member of [leader, ...others]) await member.sees(place, member.page.locator('.whereabouts'));
}
