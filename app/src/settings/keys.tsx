// The page of the settings on which keys are rebound.
import { useLayoutEffect, useState } from 'preact/hooks';
import {
  ACTIONS,
  type Action,
  COMMANDS,
  type Command,
  DEFAULT_BINDINGS,
  KEYS_EACH,
  isBindable,
  rebind,
  unbind,
} from '../input/bindings.ts';
import { bindings, labelOf } from '../input/keys.ts';
import { WINDOWS } from '../windows/registry.ts';
import { prefer } from './preferences.ts';

const ACTION_NAMES: Record<Action, string> = {
  up: 'Walk up',
  left: 'Walk left',
  down: 'Walk down',
  right: 'Walk right',
  attack: 'Attack',
  dodge: 'Dodge',
  scroll: 'Read a scroll',
  potion: 'Drink a potion',
  interact: 'Talk, gather',
  chat: 'Chat',
};
const INVITATION = 'Choose a key to change it.';

const isAction = (command: Command): command is Action => ACTIONS.some((action) => action === command);
const nameOf = (command: Command) => (isAction(command) ? ACTION_NAMES[command] : WINDOWS[command].title);

interface Slot {
  command: Command;
  slot: number;
}

/** Acts on the key that was pressed for a slot, and says what came of it. */
function assign({ command, slot }: Slot, code: string) {
  const name = nameOf(command);
  if (code === 'Backspace' || code === 'Delete') {
    const keys = unbind(bindings.peek(), command, slot);
    if (keys) prefer({ keys });
    return keys ? `${name} has no second key.` : `${name} needs at least one key.`;
  }
  if (!isBindable(code)) return 'That key belongs to the browser. Choose another.';
  const { bindings: keys, rival } = rebind(bindings.peek(), command, slot, code);
  if (keys) prefer({ keys });
  const done = `${name} is now ${labelOf(code)}.`;
  if (!rival) return done;
  return keys
    ? `${done} ${nameOf(rival)} had that key, and is now ${keys[rival].map(labelOf).join(' or ')}.`
    : `${labelOf(code)} is the only key of ${nameOf(rival)}. Change that first.`;
}

export function Keys() {
  const [asking, ask] = useState<Slot>();
  const [outcome, tell] = useState(INVITATION);

  useLayoutEffect(() => {
    if (!asking) return;
    const take = (event: KeyboardEvent) => {
      if (event.code !== 'Tab') event.preventDefault();
      event.stopPropagation();
      if (event.repeat) return;
      // Firefox presses the focused button when Space comes up, which would ask again.
      if (event.code === 'Space') addEventListener('keyup', (up) => up.preventDefault(), { once: true });
      tell(event.code === 'Escape' || event.code === 'Tab' ? 'Nothing changed.' : assign(asking, event.code));
      ask(undefined);
    };
    addEventListener('keydown', take, { capture: true });
    return () => removeEventListener('keydown', take, { capture: true });
  }, [asking]);

  const key = (command: Command, slot: number) => {
    const code = bindings.value[command][slot];
    const isAsked = asking?.command === command && asking.slot === slot;
    return (
      <button
        key={slot}
        class={code ? 'bound' : ''}
        aria-label={`${nameOf(command)}, ${slot ? 'second key' : 'key'}: ${code ? labelOf(code) : 'none'}`}
        aria-pressed={isAsked}
        onClick={({ currentTarget }) => {
          // Safari does not focus a button that is clicked.
          currentTarget.focus();
          ask(isAsked ? undefined : { command, slot });
        }}
        onBlur={() => isAsked && ask(undefined)}
      >
        {isAsked ? 'Press…' : code ? labelOf(code) : 'None'}
      </button>
    );
  };
  const reset = () => {
    prefer({ keys: DEFAULT_BINDINGS });
    tell('Every key is back to its default.');
  };

  return (
    <>
      <ul class="list bindings">
        {COMMANDS.map((command) => (
          <li key={command}>
            <span class="grow">{nameOf(command)}</span>
            {Array.from({ length: KEYS_EACH }, (_, slot) => key(command, slot))}
          </li>
        ))}
      </ul>
      <div class="row rebinding">
        <p class="grow" role="status">
          {asking ? `Press a key for ${nameOf(asking.command)}. Escape cancels, Delete clears.` : outcome}
        </p>
        <button onClick={reset}>Reset keys</button>
      </div>
    </>
  );
}
