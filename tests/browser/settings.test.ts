// Settings, rebound keys, a gamepad, and sound that waits for a gesture.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspector } from './inspect.ts';
import { type Player, until } from './player.ts';
import { PHONE, setTable } from './table.ts';

const { seat } = await setTable();

declare const rig: { contexts: AudioContext[]; ear: AnalyserNode; buttons: number[]; axes: number[] };
const PAD = { A: 0, B: 1, View: 8, Start: 9, down: 13, left: 14 };

/** An AZERTY keyboard, a gamepad, an ear on the real audio's output, and settings that are damaged. */
function fitRig() {
  const own = {
    contexts: [] as AudioContext[],
    ear: undefined as unknown,
    buttons: [] as number[],
    axes: [0, 0, 0, 0],
  };
  Object.assign(window, {
    rig: own,
    AudioContext: class extends AudioContext {
      constructor() {
        super();
        own.contexts.push(this);
        const ear = (own.ear = new AnalyserNode(this));
        ear.connect(this.destination);
        Object.defineProperty(this, 'destination', { value: ear });
      }
    },
  });
  const layout = new Map(Object.entries({ KeyW: 'z', KeyA: 'q', KeyQ: 'a' }));
  Object.defineProperty(navigator, 'keyboard', { value: { getLayoutMap: () => Promise.resolve(layout) } });
  const buttons = () => Array.from({ length: 17 }, (_, index) => ({ pressed: own.buttons.includes(index) }));
  navigator.getGamepads = () => [{ mapping: 'standard', axes: own.axes, buttons: buttons() } as unknown as Gamepad];
  if (!localStorage.getItem('selda.settings'))
    localStorage.setItem('selda.settings', '{"version":1,"value":{"music":"loud","keys":{"up":7}}}');
}

const prepare = ({ context }: Player) => context.addInitScript(fitRig);

/** Holds the gamepad so, for long enough that the game has seen it. */
const hold = ({ page }: Player, buttons: number[], axes = [0, 0, 0, 0]) =>
  page.evaluate(
    async (state) => {
      Object.assign(rig, state);
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    },
    { buttons, axes },
  );
/** Presses a button for one frame, too short a time for it to repeat. */
const tap = ({ page }: Player, button: keyof typeof PAD) =>
  page.evaluate(async (index) => {
    for (const buttons of [[], [index], []]) {
      rig.buttons = buttons;
      await new Promise(requestAnimationFrame);
    }
  }, PAD[button]);

test('sound waits for a gesture, and stops when muted or hidden', async (t) => {
  const player = await seat(t, { prepare, device: PHONE });
  const { page } = player;
  const audioIs = (state: string) => page.waitForFunction((wanted) => rig.contexts[0]?.state === wanted, state);
  assert.equal(await page.evaluate(() => rig.contexts.length), 0);
  await player.click('Settings');
  // Long after the click's own sound, so this is the title's theme.
  await page.waitForFunction(() => {
    const wave = new Float32Array(rig.ear.fftSize);
    rig.ear.getFloatTimeDomainData(wave);
    return rig.ear.context.currentTime > 2 && Math.max(...wave) > 0.01;
  });
  await page.getByLabel('Mute').check();
  await audioIs('suspended');
  await page.getByLabel('Mute').uncheck();
  await audioIs('running');
  for (const hidden of [true, false]) {
    await page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
    await audioIs(hidden ? 'suspended' : 'running');
  }

  await player.choose('Reduced motion');
  await page.locator('html.reduced-motion').waitFor({ state: 'attached' });
  const inspect = await inspector(player);
  for (const name of ['Gamepad', 'Keys', 'General']) {
    await player.choose(name);
    await inspect(name);
  }
});

test('rebound keys and a gamepad both play the hero', async (t) => {
  const player = await seat(t, { prepare });
  const { page } = player;
  await player.click('Settings');
  await player.choose('Keys');
  const bind = async (slot: string, code: string, outcome: string) => {
    await player.click(slot);
    await page.keyboard.press(code);
    await player.sees(outcome, player.window);
  };
  await bind('Attack, key: Space', 'KeyK', 'Attack is now K.');
  await player.click('Reset keys');
  await bind('Attack, key: Space', 'Escape', 'Nothing changed.');
  await bind('Attack, second key: none', 'KeyI', 'I is the only key of Inventory.');
  await bind('Walk right, key: D', 'KeyL', 'Walk right is now L.');
  await bind('Inventory, key: I', 'KeyJ', 'Journal had that key, and is now I.');
  await page.reload();
  await player.playAsGuest();
  await player.sees('Walk with Z Q S L');
  assert.equal(await page.getByRole('button', { name: 'Inventory' }).locator('kbd').innerText(), 'J');

  const start = await player.place();
  await page.keyboard.down('KeyD');
  await player.say('llll wasd');
  await player.sees('llll wasd');
  await page.keyboard.up('KeyD');
  assert.deepEqual(await player.place(), start);
  await page.keyboard.down('KeyL');
  await until('walk right', async () => (await player.place()).x > start.x + 8);
  await page.keyboard.up('KeyL');

  await hold(player, [], [-0.9, 0.1, 0, 0]);
  await until('walk left', async () => (await player.place()).x < start.x);
  await hold(player, []);
  await player.sees('Walk with the left stick');
  const swing = page.evaluate(
    () =>
      new Promise<unknown>((resolve) => {
        WebSocket.prototype.send = new Proxy(Reflect.get(WebSocket.prototype, 'send'), {
          apply(send, socket, [data]: unknown[]) {
            if (typeof data === 'string' && data.includes('combat:attack')) resolve(JSON.parse(data));
            Reflect.apply(send, socket, [data]);
          },
        });
        Object.assign(rig, { buttons: [7], axes: [0, 0, 0, -1] });
      }),
  );
  const { dx, dy } = (await swing) as { dx: number; dy: number };
  assert.deepEqual([dx, dy], [0, -1]);
  await hold(player, []);

  const descendTo = (name: string, control = page.getByRole('button', { name, exact: true })) =>
    until(`reach ${name}`, async () => {
      await tap(player, 'down');
      return (await control.and(page.locator(':focus')).count()) > 0;
    });
  await tap(player, 'View');
  await page.locator('.dock :focus').waitFor();
  await tap(player, 'A');
  await player.window.waitFor();
  await tap(player, 'B');
  await player.window.waitFor({ state: 'detached' });
  await tap(player, 'Start');
  await descendTo('Settings');
  await tap(player, 'A');
  const music = page.getByRole('slider', { name: 'Music' });
  await descendTo('Music', music);
  await tap(player, 'left');
  await player.sees('55%', player.window);
  await tap(player, 'B');
  await player.window.waitFor({ state: 'detached' });
});
