// Keyboard and mouse. Keys go by position, so WASD is the same four keys on every layout.
import { openChat } from '../hud/chat.tsx';
import { drink } from '../hud/potion.tsx';
import { room } from '../sim/presence.ts';
import { openWindow, shownWindow, windowForKey } from '../windows/registry.ts';
import { offered } from './hero.ts';
import { attack, pressAttack, releaseAttack, steer } from './intent.ts';

const WAYS = {
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  up: ['KeyW', 'ArrowUp'],
  down: ['KeyS', 'ArrowDown'],
};

const COMMANDS: Partial<Record<string, () => void>> = {
  Space: pressAttack,
  KeyE: () => offered.value?.take(),
  KeyQ: drink,
  Enter: openChat,
  NumpadEnter: openChat,
};

const held = new Set<string>();

function steerByKeys() {
  const pressed = (codes: string[]) => Number(codes.some((code) => held.has(code)));
  steer(pressed(WAYS.right) - pressed(WAYS.left), pressed(WAYS.down) - pressed(WAYS.up));
}

function letGo() {
  held.clear();
  steerByKeys();
  releaseAttack();
}

const within = ({ target }: Event, selector: string) => target instanceof Element && target.closest(selector) !== null;
const TYPING = 'input:not([type=radio], [type=checkbox]), textarea, select';

function keyDown(event: KeyboardEvent) {
  const { code } = event;
  if (!room.value || event.ctrlKey || event.metaKey || event.altKey || within(event, TYPING)) return;
  const named = windowForKey(code);
  if (shownWindow.value) {
    if (named === shownWindow.value && !event.repeat) shownWindow.value = undefined;
    return;
  }
  // These two press a button that the player has tabbed to.
  if ((code === 'Space' || code === 'Enter') && within(event, 'button, a')) return;
  const command = named ? () => openWindow(named) : COMMANDS[code];
  if (command) {
    if (!event.repeat) command();
  } else if (Object.values(WAYS).flat().includes(code)) {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    held.add(code);
    steerByKeys();
  } else return;
  event.preventDefault();
}

export function listenToDesktop(stage: HTMLElement) {
  addEventListener('keydown', keyDown);
  addEventListener('keyup', ({ code }) => {
    if (code === 'Space') releaseAttack();
    // macOS sends no key-up for keys that were released while Command was down.
    if (code.startsWith('Meta')) letGo();
    if (held.delete(code)) steerByKeys();
  });
  addEventListener('blur', letGo);
  addEventListener('contextmenu', ({ defaultPrevented }) => {
    if (!defaultPrevented) letGo();
  });
  document.addEventListener('visibilitychange', letGo);
  addEventListener('focusin', (event) => {
    if (within(event, `${TYPING}, dialog`)) letGo();
  });

  stage.addEventListener('pointerdown', ({ button, clientX, clientY }) => {
    if (button === 0 && room.value) pressAttack({ x: clientX, y: clientY });
  });
  stage.addEventListener('pointermove', ({ clientX, clientY }) => {
    attack.pointer &&= { x: clientX, y: clientY };
  });
  for (const ending of ['pointerup', 'pointercancel']) stage.addEventListener(ending, releaseAttack);
}
