// The HUD's buttons for windows. A phone shows only the pinned ones, and has the rest in the menu.
import { KEYED_WINDOWS, type KeyedWindow } from '../input/bindings.ts';
import { onPad, shortcut } from '../input/keys.ts';
import { WINDOWS, openWindow } from '../windows/registry.ts';
import { Icon } from '../ui/parts.tsx';

const PINNED: KeyedWindow[] = ['inventory', 'journal', 'travel', 'party', 'menu'];

export const unpinned = () => KEYED_WINDOWS.filter((name) => !PINNED.includes(name));

function opener(name: KeyedWindow) {
  const [{ title, icon }, key] = [WINDOWS[name], shortcut(name)];
  return (
    <button
      key={name}
      class="slot"
      aria-label={title}
      data-label={title}
      aria-keyshortcuts={key}
      onClick={() => openWindow(name)}
    >
      <Icon name={icon} />
      {!onPad.value && <kbd>{key}</kbd>}
    </button>
  );
}

export function Dock() {
  return (
    <nav class="dock" aria-label="Windows">
      <div class="lesser">{unpinned().map(opener)}</div>
      {PINNED.map(opener)}
    </nav>
  );
}
