// Which keys do what. A key goes by its `code`, which is its position. Every action has a key, and no key has two.

const PLAY_KEYS = {
  up: ['KeyW', 'ArrowUp'],
  left: ['KeyA', 'ArrowLeft'],
  down: ['KeyS', 'ArrowDown'],
  right: ['KeyD', 'ArrowRight'],
  attack: ['Space'],
  dodge: ['ShiftLeft', 'ShiftRight'],
  scroll: ['KeyR'],
  potion: ['KeyQ'],
  interact: ['KeyE'],
  chat: ['Enter', 'NumpadEnter'],
};
/** A window with a key has a HUD button too. */
const WINDOW_KEYS = {
  inventory: ['KeyI'],
  merchant: ['KeyT'],
  journal: ['KeyJ'],
  bank: ['KeyB'],
  market: ['KeyX'],
  party: ['KeyP'],
  friends: ['KeyU'],
  vault: ['KeyV'],
  travel: ['KeyM'],
  menu: ['KeyO'],
};

export type Action = keyof typeof PLAY_KEYS;
export type KeyedWindow = keyof typeof WINDOW_KEYS;
export type Command = Action | KeyedWindow;
export type Bindings = Record<Command, string[]>;

export const ACTIONS = Object.keys(PLAY_KEYS) as Action[];
export const KEYED_WINDOWS = Object.keys(WINDOW_KEYS) as KeyedWindow[];
export const COMMANDS = [...ACTIONS, ...KEYED_WINDOWS];
export const DEFAULT_BINDINGS: Bindings = { ...PLAY_KEYS, ...WINDOW_KEYS };
export const KEYS_EACH = 2;

/** Keys whose name is not their code's, as a US keyboard prints them. */
const NAMES = new Map(
  Object.entries({
    Backquote: '`',
    Minus: '-',
    Equal: '=',
    BracketLeft: '[',
    BracketRight: ']',
    Backslash: '\\',
    IntlBackslash: '<',
    IntlRo: 'Ro',
    IntlYen: '¥',
    Semicolon: ';',
    Quote: "'",
    Comma: ',',
    Period: '.',
    Slash: '/',
    ShiftLeft: 'Shift',
    ShiftRight: 'R Shift',
    PageUp: 'PgUp',
    PageDown: 'PgDn',
  }),
);

/** Escape, Tab, the function keys and the other modifiers are left to windows and to the browser. */
export const isBindable = (code: unknown): code is string =>
  typeof code === 'string' &&
  (NAMES.has(code) ||
    /^(Key[A-Z]|Digit\d|Arrow(Up|Down|Left|Right)|Numpad(\d|Enter|Add|Subtract|Multiply|Divide|Decimal)|Space|Enter|Home|End|Insert)$/.test(
      code,
    ));

/** `printed` is what the key types on the player's layout, if that is known. */
export function keyLabel(code: string, printed?: string) {
  // AZERTY types its digits with Shift, and still calls those keys by them.
  if (printed?.trim().length === 1 && !/^(Digit|Numpad)/.test(code))
    return printed.toUpperCase().length === 1 ? printed.toUpperCase() : printed;
  return NAMES.get(code) ?? code.replace(/^(Key|Digit|Arrow)/, '').replace('Numpad', 'Num ');
}

/**
 * Puts a key in one of a command's slots. A command that had it loses it, and takes the slot's old key if it would
 * otherwise have none. Without such a key to give, `bindings` is undefined.
 */
export function rebind(old: Bindings, command: Command, slot: number, code: string) {
  const rival = COMMANDS.find((other) => other !== command && old[other].includes(code));
  const replaced = old[command][slot];
  const own = old[command].map((key) => (key === code ? (replaced ?? key) : key));
  own[Math.min(slot, own.length)] = code;
  const bindings = { ...old, [command]: [...new Set(own)] };
  if (!rival) return { bindings };
  const kept = old[rival].filter((key) => key !== code);
  if (kept.length > 0) return { bindings: { ...bindings, [rival]: kept }, rival };
  return { bindings: replaced ? { ...bindings, [rival]: [replaced] } : undefined, rival };
}

/** Undefined if that is the command's only key. */
export function unbind(old: Bindings, command: Command, slot: number): Bindings | undefined {
  const kept = old[command].filter((_, index) => index !== slot);
  return kept.length > 0 ? { ...old, [command]: kept } : undefined;
}

/** A damaged command gets its default keys. If any key then has two uses, they all do. */
export function readBindings(kept: unknown): Bindings {
  const bindings = { ...DEFAULT_BINDINGS };
  for (const command of COMMANDS) {
    const keys = (kept as Partial<Record<Command, unknown>> | null | undefined)?.[command];
    if (Array.isArray(keys) && keys.length > 0 && keys.length <= KEYS_EACH && keys.every(isBindable))
      bindings[command] = keys;
  }
  const all = Object.values(bindings).flat();
  return new Set(all).size === all.length ? bindings : DEFAULT_BINDINGS;
}
