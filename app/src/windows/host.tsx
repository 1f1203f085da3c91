// Shows the open window as a modal dialog, which keeps the focus inside it and closes on Escape.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { spriteUrl } from '../art/sheets.ts';
import { Tooltip } from '../items/tooltip.tsx';
import { npcName } from '../quests/log.ts';
import { speaker } from '../quests/talk.ts';
import { Icon } from '../ui/parts.tsx';
import { Toasts } from '../ui/toasts.tsx';
import { type GameWindow, WINDOWS, closeWindow, shownWindow } from './registry.ts';

function Dialog({ name, title, icon, view: View, wide, spoken }: GameWindow & { name: string }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    // Or the focus would start on the close button, where a held attack key would press it.
    shown?.focus();
    return () => shown?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={`window panel ${wide ? 'wide' : ''}`}
      style={{ '--icon': `url(${spriteUrl(`icons/${icon}.png`)})` }}
      data-window={name}
      tabIndex={-1}
      aria-labelledby="window-title"
      // `close` comes a frame after Escape, by when the next key may have been pressed. `cancel` comes at once.
      onCancel={closeWindow}
      onClose={({ currentTarget }) => currentTarget.isConnected && shownWindow.peek() === name && closeWindow()}
    >
      <header>
        <Icon name={icon} />
        <h2 id="window-title">{spoken ? npcName(speaker.value.npc) : title}</h2>
        <button class="close" aria-label="Close" onClick={closeWindow} />
      </header>
      <div class="body stack">
        <View />
        <Tooltip />
      </div>
      <Toasts />
    </dialog>
  );
}

/** All that is outside a modal dialog lies under it and is hidden from screen readers, so the toasts move into it. */
export function WindowHost() {
  const name = shownWindow.value;
  return name ? <Dialog key={name} name={name} {...WINDOWS[name]} /> : <Toasts />;
}
