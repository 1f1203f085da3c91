// The Vault: a duel between a desktop and a phone, the Arbiter's seal, challenges and sharing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import type { Player } from './player.ts';
import { PHONE, setTable } from './table.ts';

const { stack, seat } = await setTable();

const act = ({ page }: Player, name: string) => page.getByRole('region', { name, exact: true });

async function inspect({ page }: Player, what: string) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(async () => {
    const dialog = document.querySelector('dialog');
    const ending = dialog
      ?.getAnimations({ subtree: true })
      .filter((it) => it.effect?.getTiming().iterations !== Infinity);
    ending?.forEach((animation) => animation.finish());
    const { violations } = await (globalThis as unknown as { axe: typeof axe }).axe.run('dialog');
    const body = dialog?.querySelector('.body');
    return [
      ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      ...(body && body.scrollWidth <= body.clientWidth ? [] : ['It is wider than the screen.']),
    ];
  });
  assert.deepEqual(found, [], what);
}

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

test('a keyboard and a phone duel on one clock, and share the result', async (t) => {
  const desk = await seat(t);
  const phone = await seat(t, { device: { ...PHONE, reducedMotion: 'reduce' } });
  await desk.playAsGuest();
  await phone.playAsGuest();
  const [deskName, phoneName] = [await desk.name(), await phone.name()];
  assert.equal(await phone.plate(deskName).getAttribute('data-faction'), 'ferryfolk');
  await phone.open('The Vault');
  await phone.sees('Find a duel');
  await inspect(phone, 'the lobby');
  await desk.approach('marketplace', 'npc', 'arbiter');

  await desk.window.getByRole('button', { name: 'Find a duel' }).focus();
  await Promise.all([desk.page.keyboard.press('Enter'), phone.click('Find a duel')]);
  await desk.sees(phoneName, act(desk, 'Duel'));
  const [first, second] = await Promise.all([watchClock(desk, 8), watchClock(phone, 8)]);
  const gaps = Object.entries(first).flatMap(([shown, at]) => (second[shown] ? [Math.abs(at - second[shown])] : []));
  t.diagnostic(`The clocks turned ${gaps.join(', ')} ms apart.`);
  // The median, since a busy machine can hold either page up for a moment.
  assert.ok((gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? Infinity) < 250);
  await inspect(phone, 'the duel');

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
  await inspect(phone, 'the result');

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
    await inspect(phone, tab);
  }

  await phone.choose('Duel');
  await desk.page.keyboard.press('Escape');
  await phone.page.getByLabel('Or a friend, by name').fill(deskName.toUpperCase());
  await phone.click('Challenge');
  await desk.click('Accept');
  await desk.click('Run');
  await phone.click('Run');
  await desk.sees('Friendly duels are not rated.');
});

test('the app checks the seal of the Arbiter, and a restart voids a duel', async (t) => {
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

  await player.click('Duel again');
  await act(player, 'Duel').waitFor();
  await stack.halt();
  await stack.resume();
  await player.sees('The duel is void');
  player.forgiveOutage();
});
