// Keyboard and mouse. Keys go by position, so WASD is the same four keys on every layout.
import { room } from '../sim/presence.ts';
import { closeWindow, openWindow, shownWindow } from '../windows/registry.ts';
import { isWalking, press, release, releaseAll } from './actions.ts';
import { attack } from './intent.ts';
import { actionForKey, bindings, learnLayout, windowForKey } from './keys.ts';

const BUTTONS = { main: 0, second: 2 };

const held = new Set<string>();

function letGo() {
  held.clear();
  releaseAll();
}

const within = ({ target }: Event, selector: string) => target instanceof Element && target.closest(selector) !== null;
const TYPING = 'input:not([type=radio], [type=checkbox]), textarea, select';

function keyDown(event: KeyboardEvent) {
  const { code } = event;
  if (!room.value || event.ctrlKey || event.metaKey || event.altKey || within(event, TYPING)) return;
  const [named, action] = [windowForKey(code), actionForKey(code)];
  if (shownWindow.value) {
    // A window's key may have been bound to one that works its controls.
    if (named === shownWindow.value && !event.repeat && !/^(Space|Shift|Arrow)|Enter$/.test(code)) closeWindow();
    return;
  }
  // These press a button that the player has tabbed to, or tab back from it.
  if (/^(Space|Enter|Shift)/.test(code) && within(event, 'button, a')) return;
  if (action) {
    if (isWalking(action) && document.activeElement instanceof HTMLElement) document.activeElement.blur();
    held.add(code);
    if (!event.repeat || isWalking(action)) press(action);
  } else if (!named) return;
  else if (!event.repeat) openWindow(named);
  event.preventDefault();
}

function keyUp({ code }: KeyboardEvent) {
  const action = actionForKey(code);
  held.delete(code);
  if (action && !bindings.value[action].some((other) => held.has(other))) release(action);
  // macOS sends no key-up for keys that were released while Command was down.
  if (code.startsWith('Meta')) letGo();
}

export function listenToDesktop(stage: HTMLElement) {
  learnLayout();
  addEventListener('keydown', keyDown);
  addEventListener('keyup', keyUp);
  addEventListener('blur', letGo);
  addEventListener('contextmenu', ({ defaultPrevented }) => {
    if (!defaultPrevented) letGo();
  });
  document.addEventListener('visibilitychange', letGo);
  addEventListener('focusin', (event) => {
    if (within(event, `${TYPING}, dialog`)) letGo();
  });

  stage.addEventListener('pointerdown', ({ button, clientX, clientY }) => {
    if (button === BUTTONS.main && room.value) press('attack', { x: clientX, y: clientY });
  });
  // A second button pressed while the first is held is no `pointerdown`.
  stage.addEventListener('mousedown', ({ button, clientX, clientY }) => {
    if (button === BUTTONS.second && room.value) press('dodge', { x: clientX, y: clientY });
  });
  stage.addEventListener('contextmenu', (event) => {
    if (room.value) event.preventDefault();
  });
  stage.addEventListener('pointermove', ({ clientX, clientY }) => {
    attack.pointer &&= { x: clientX, y: clientY };
  });
  for (const ending of ['pointerup', 'pointercancel']) stage.addEventListener(ending, () => release('attack'));
}
