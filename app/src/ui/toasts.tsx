// Short messages that show for a moment.
import { signal } from '@preact/signals';
import { play } from '../sound/effects.ts';
import { Icon } from './parts.tsx';

const SHOWN_MS = 4500;
const MOST = 3;

const toasts = signal<{ text: string; tone: string; icon?: string }[]>([]);

export const inWords = (cause: unknown) => (cause instanceof Error ? cause.message : String(cause));

export function toast(text: string, tone: 'good' | 'bad' | 'gold' | 'plain' = 'plain', icon?: string) {
  if (tone === 'bad') play('refusal');
  const added = { text, tone, icon };
  toasts.value = [...toasts.peek().filter((shown) => shown.text !== text), added].slice(-MOST);
  setTimeout(() => (toasts.value = toasts.value.filter((shown) => shown !== added)), SHOWN_MS);
}

export const toastFailure = (cause: unknown) => toast(inWords(cause), 'bad');

export function Toasts() {
  return (
    <div class="toasts" role="status">
      {toasts.value.map(({ text, tone, icon }) => (
        <p key={text} class={`toast ${tone}`}>
          {icon && <Icon name={icon} />}
          {text}
        </p>
      ))}
    </div>
  );
}
