// The Vault: a duel between a desktop and a phone, the Arbiter's seal, challenges and sharing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspector } from './inspect.ts';
import type { Player } from './player.ts';
import { PHONE, setTable } from './table.ts';

const { stack, seat } = await setTable();

const act = ({ page }: Player, name: string) => page.getByRole('region', { name, exact: true });

/** When the page's clock turned to each of its next few seconds, by this machine's time. */
function watchClock({ page }: Player, seconds: number) {
  return page.getByRole('timer').evaluate(
    (timer, wanted) =>
      new Promise<Record<string, number>>((resolve) => {
        const turns: Record<string, number> = {};
        new MutationObserver(() => {
          turns[timer.textContent] ??= Date.now();
          if (Object.keys(turns).length === wanted) resolve(turns);
        }).observe(timer, { subtree: true, childList: true, characterData: true });
      }),
    seconds,
  );
}

test('a keyboard and a phone duel on one clock and share the result, and a restart voids a duel', async (t) => {
  const desk = await seat(t);
  const phone = await seat(t, { device: { ...PHONE, reducedMotion: 'reduce' } });
  await desk.playAsGuest();
  await phone.playAsGuest();
  const [deskName, phoneName] = [await desk.name(), await phone.name()];
  await phone.plate(deskName).and(phone.page.locator('[data-faction=ferryfolk]')).waitFor({ state: 'attached' });
  const inspect = await inspector(phone, 'dialog');
  await phone.open('The Vault');
  await phone.sees('Find a duel');
  await inspect('the lobby');
  await desk.approach('marketplace', 'npc', 'arbiter');

  await desk.window.getByRole('button', { name: 'Find a duel' }).focus();
  await Promise.all([desk.page.keyboard.press('Enter'), phone.click('Find a duel')]);
  await desk.sees(phoneName, act(desk, 'Duel'));
  const [first, second] = await Promise.all([watchClock(desk, 6), watchClock(phone, 6)]);
  const gaps = Object.entries(first).flatMap(([shown, at]) => (second[shown] ? [Math.abs(at - second[shown])] : []));
  t.diagnostic(`The clocks turned ${gaps.join(', ')} ms apart.`);
  // The median, since a busy machine can hold either page up for a moment.
  assert.ok((gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? Infinity) < 250);
  await inspect('the duel');

  await desk.page.keyboard.press('Digit2');
  await phone.sees('has chosen');
  await desk.page.reload();
  await desk.click('Play');
  await desk.sees('You chose Betray');
  await phone.click('Trust');
  await phone.sees('Betrayed!');
  assert.equal(await act(phone, 'Result').evaluate((it) => it.getAnimations({ subtree: true }).length), 0);
  await desk.sees('The hoard is yours');
  await desk.sees('Vault score3 (+3)');
  await inspect('the result');

  await desk.context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await desk.window.getByRole('link', { name: 'Share' }).click();
  await desk.sees('Link copied');
  const shared = await desk.context.newPage();
  await shared.goto(await desk.page.evaluate(() => navigator.clipboard.readText()));
  const heading = await shared.getByRole('heading').innerText();
  assert.ok(heading.includes(deskName) && heading.includes(phoneName), heading);
  assert.equal(await shared.locator('img[src$="card.png"]').evaluate((it: HTMLImageElement) => it.naturalWidth), 1200);
  await shared.close();

  await phone.click('Done');
  for (const [tab, sign] of [
    ['Profile', 'Trust vs betray'],
    ['Leaders', 'Season 1 ends'],
    ['Factions', 'yours is 51'],
  ] as const) {
    await phone.choose(tab);
    await phone.sees(sign);
    await inspect(tab);
  }

  await phone.choose('Duel');
  await desk.dismiss();
  const challenge = async () => {
    await phone.page.getByLabel('Or a friend, by name').fill(deskName.toUpperCase());
    await phone.click('Challenge');
    await desk.click('Accept');
  };
  await challenge();
  await desk.click('Run');
  await phone.click('Run');
  await desk.sees('Friendly duels are not rated.');

  await phone.click('Done');
  await challenge();
  for (const player of [desk, phone]) await act(player, 'Duel').waitFor();
  await stack.halt();
  await stack.resume();
  for (const player of [desk, phone]) {
    await player.sees('The duel is void');
    player.forgiveOutage();
  }
});

test('the app checks the seal of the Arbiter', async (t) => {
  let forging = false;
  const player = await seat(t, {
    prepare: ({ page }) =>
      page.routeWebSocket(/\/ws$/, (socket) =>
        socket
          .connectToServer()
          .onMessage((frame) =>
            socket.send(
              forging && typeof frame === 'string' ? frame.replace('"action":"betray"', '"action":"run"') : frame,
            ),
          ),
      ),
  });
  await player.playAsGuest();
  await player.page.keyboard.press('KeyV');
  await player.click('Find a duel');
  await player.sees('1 in the queue');
  await player.click('Betray');
  await player.sees('Seal checked');

  forging = true;
  await player.click('Duel again');
  await player.click('Trust');
  await player.sees('Seal broken');
});
