// The HUD's buttons for windows. A phone shows only the pinned ones, and has the rest in the menu.
import { WINDOWS, WINDOW_NAMES, type WindowName, openWindow } from '../windows/registry.ts';
import { Icon } from '../ui/parts.tsx';

const PINNED: WindowName[] = ['inventory', 'journal', 'travel', 'party', 'menu'];

export const unpinned = () => WINDOW_NAMES.filter((name) => WINDOWS[name].key && !PINNED.includes(name));

function opener(name: WindowName) {
  const { title, icon, key } = WINDOWS[name];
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
      <kbd>{key}</kbd>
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
