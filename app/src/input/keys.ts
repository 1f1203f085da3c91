// The player's own keys, and what the HUD and the hints call them.
import { computed, signal } from '@preact/signals';
import { preferences } from '../settings/preferences.ts';
import { ACTIONS, type Command, KEYED_WINDOWS, isBindable, keyLabel } from './bindings.ts';

interface Keyboard {
  getLayoutMap(): Promise<Iterable<[code: string, printed: string]>>;
}

/** The buttons of a gamepad, by their names on an Xbox's. View leads to the HUD's other buttons. */
const PAD_NAMES: Partial<Record<Command, string>> = {
  attack: 'X',
  dodge: 'B',
  scroll: 'Y',
  potion: 'LB',
  interact: 'A',
  menu: 'Start',
};

export const bindings = computed(() => preferences.value.keys);
/** Whether a gamepad was used more lately than the keyboard or a pointer. */
export const onPad = signal(false);
const layout = signal<Partial<Record<string, string>>>({});

export const actionForKey = (code: string) => ACTIONS.find((action) => bindings.peek()[action].includes(code));
export const windowForKey = (code: string) => KEYED_WINDOWS.find((name) => bindings.peek()[name].includes(code));

export const labelOf = (code: string) => keyLabel(code, layout.value[code]);
/** The first of a command's keys. */
export const shortcut = (command: Command) => labelOf(bindings.value[command][0] ?? '');
/** What to press, on the device in hand. */
export const keyName = (command: Command) => (onPad.value ? (PAD_NAMES[command] ?? 'View') : shortcut(command));
export const walkingKeys = () =>
  onPad.value ? 'the left stick' : (['up', 'left', 'down', 'right'] as const).map(shortcut).join(' ');

/** Only Chromium tells the layout. Elsewhere each key is learnt when it is first pressed. */
export function learnLayout() {
  const ask = () =>
    void (navigator as { keyboard?: Keyboard }).keyboard?.getLayoutMap().then(
      (map) => (layout.value = Object.fromEntries(map)),
      () => undefined,
    );
  ask();
  addEventListener('focus', ask);
  const learn = ({ code, key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent) => {
    if (shiftKey || altKey || ctrlKey || metaKey || !isBindable(code) || key.length !== 1) return;
    if (layout.peek()[code] !== key) layout.value = { ...layout.peek(), [code]: key };
  };
  addEventListener('keydown', learn, { capture: true });
}
