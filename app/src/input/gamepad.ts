// A gamepad of the standard mapping. It plays the hero or, while there is a window, works its controls.
import { type Point, STILL } from '../sim/engine.ts';
import { room } from '../sim/presence.ts';
import { wakeSound } from '../sound/speaker.ts';
import { closeWindow, openWindow } from '../windows/registry.ts';
import { isWalking, press, release } from './actions.ts';
import type { Action } from './bindings.ts';
import { focusFirst, focusedIn, moveFocus, scrollWindow } from './focus.ts';
import { aimStick } from './intent.ts';
import { onPad } from './keys.ts';

/** In the order of the standard mapping. */
const BUTTONS = [
  'A',
  'B',
  'X',
  'Y',
  'LB',
  'RB',
  'LT',
  'RT',
  'View',
  'Start',
  'LS',
  'RS',
  'up',
  'down',
  'left',
  'right',
] as const;
type Button = (typeof BUTTONS)[number];

const PLAY: [Action, Button[]][] = [
  ['up', ['up']],
  ['down', ['down']],
  ['left', ['left']],
  ['right', ['right']],
  ['attack', ['X', 'RT']],
  ['dodge', ['B', 'LT']],
  ['scroll', ['Y', 'RB']],
  ['potion', ['LB']],
  ['interact', ['A']],
];
const WAYS: [Button, Point][] = [
  ['up', { x: 0, y: -1 }],
  ['down', { x: 0, y: 1 }],
  ['left', { x: -1, y: 0 }],
  ['right', { x: 1, y: 0 }],
];
const DEAD_ZONE = 0.35;
/** The share of a tilt that must lie along a direction: eight ways for walking, four for a window. */
const SHARE = { walking: Math.sin(Math.PI / 8), choosing: Math.SQRT1_2 };
const REPEAT_MS = { first: 400, later: 130 };
const SCROLL_PIXELS = 14;

let held = new Set<Button>();
const acting = new Set<Action>();
/** Whether View has turned the gamepad to the HUD's buttons. */
let browsing = false;
let repeatAt = Infinity;
let frame: number | undefined;

function tilt([x = 0, y = 0]: number[]) {
  const size = Math.hypot(x, y);
  return size > DEAD_ZONE ? { x: x / size, y: y / size } : undefined;
}

function pressedOn({ buttons, axes }: Gamepad, share: number) {
  const { x, y } = tilt(axes.slice(0, 2)) ?? STILL;
  const tilted = WAYS.filter(([, way]) => way.x * x + way.y * y > share).map(([name]) => name);
  return [...BUTTONS.filter((_, index) => buttons[index]?.pressed), ...tilted];
}

/** Whose controls the gamepad works, if it is not playing the hero. */
function scopeNow() {
  const hud = document.querySelector('.hud');
  browsing &&= hud?.contains(document.activeElement) === true;
  const isAside = !room.peek() || browsing || document.activeElement?.matches('input');
  return document.querySelector('dialog[open]') ?? (isAside ? document.querySelector('main') : null);
}

function playHero(fresh: Set<Button>) {
  for (const [action, buttons] of PLAY) {
    // A button that is still down from closing a window does nothing, but a tilted stick walks at once.
    const begins = buttons.some(
      (button) => fresh.has(button) || (isWalking(action) && !acting.has(action) && held.has(button)),
    );
    if (begins) {
      acting.add(action);
      press(action);
    } else if (!buttons.some((button) => held.has(button)) && acting.delete(action)) release(action);
  }
  if (fresh.has('Start')) openWindow('menu');
  const hud = fresh.has('View') && document.querySelector('.hud');
  if (!hud) return;
  browsing = true;
  focusFirst(hud);
}

function workControls(scope: Element, fresh: Set<Button>, now: number) {
  for (const action of acting) release(action);
  acting.clear();
  const turned = WAYS.find(([name]) => fresh.has(name));
  const step = turned ?? (now >= repeatAt ? WAYS.find(([name]) => held.has(name)) : undefined);
  if (step) {
    moveFocus(scope, step[1]);
    repeatAt = now + (turned ? REPEAT_MS.first : REPEAT_MS.later);
  }
  const focused = focusedIn(scope);
  if (fresh.has('A')) {
    if (focused) focused.click();
    else focusFirst(scope);
  }
  if (!fresh.has('B') && !fresh.has('Start') && !fresh.has('View')) return;
  if (scope.matches('dialog')) closeWindow();
  else focused?.blur();
}

function poll(now: number) {
  const pads = navigator.getGamepads().filter((pad): pad is Gamepad => pad?.mapping === 'standard');
  const [scope, before] = [scopeNow(), held];
  held = new Set(pads.flatMap((pad) => pressedOn(pad, scope ? SHARE.choosing : SHARE.walking)));
  const fresh = new Set([...held].filter((button) => !before.has(button)));
  if (fresh.size > 0) {
    onPad.value = true;
    wakeSound();
  }
  const aim = pads.map(({ axes }) => tilt(axes.slice(2))).find(Boolean);
  aimStick.way = scope ? undefined : aim;
  if (scope) {
    workControls(scope, fresh, now);
    if (aim) scrollWindow(scope, aim.y * SCROLL_PIXELS);
  } else {
    repeatAt = Infinity;
    playHero(fresh);
  }
  // The turn that finds no gamepad has let go of everything.
  frame = pads.length > 0 ? requestAnimationFrame(poll) : undefined;
}

export function listenToGamepads() {
  const start = () => (frame ??= requestAnimationFrame(poll));
  addEventListener('gamepadconnected', start);
  // One may have been connected while the game loaded. A page on plain http may not ask.
  if ('getGamepads' in navigator) start();
  for (const other of ['keydown', 'pointerdown']) addEventListener(other, () => (onPad.value = browsing = false));
  onPad.subscribe((is) => document.documentElement.classList.toggle('on-pad', is));
}
