// The chat log and its input.
import { signal } from '@preact/signals';
import { createRef } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ChatScope } from '../generated/protocol.ts';
import { type NoticeOf, ask, on } from '../net/connection.ts';
import { character, walletAddress } from '../net/session.ts';
import { party } from '../party/state.ts';
import { touch } from '../ui/media.ts';
import { Form, Icon } from '../ui/parts.tsx';
import { toast, toastFailure } from '../ui/toasts.tsx';

const SCOPE_NAMES: Record<ChatScope, string> = { local: 'Room', party: 'Party', global: 'World' };
const LINES_KEPT = 80;
/** The log then fades, until someone speaks or the player reaches for it. */
const QUIET_MS = 25_000;

const lines = signal<(NoticeOf<'chat:message'> & { number: number })[]>([]);
const input = createRef<HTMLInputElement>();
const quiet = signal(false);
let heard = 0;
let hush: number | undefined;

on('chat:message', (message) => {
  lines.value = [...lines.value, { ...message, number: heard++ }].slice(-LINES_KEPT);
  quiet.value = false;
  clearTimeout(hush);
  hush = window.setTimeout(() => (quiet.value = true), QUIET_MS);
});

export function openChat() {
  input.current?.focus();
}

function Log() {
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  });
  return (
    <div
      ref={log}
      class={quiet.value ? 'log quiet' : 'log'}
      role="log"
      aria-label="Chat messages"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) =>
        (following.current = scrollHeight - scrollTop - clientHeight < 24)
      }
    >
      {lines.value.map(({ number, scope, from, text }) => (
        <p key={number} class={scope}>
          {scope !== 'local' && `[${SCOPE_NAMES[scope]}] `}
          <bdi class="gold">{from}</bdi>: <bdi>{text}</bdi>
        </p>
      ))}
    </div>
  );
}

export function Chat() {
  const [text, setText] = useState('');
  const [preferred, setScope] = useState<ChatScope>('local');
  const scopes: ChatScope[] = ['local'];
  if (party.value) scopes.push('party');
  if (walletAddress.value) scopes.push('global');
  const scope = scopes.includes(preferred) ? preferred : 'local';

  const say = () => {
    input.current?.blur();
    setText('');
    if (!text.trim()) return;
    ask({ type: 'chat', scope, text }, 'chat:message', ({ id }) => id === character.value?.id).catch(
      (cause: unknown) => {
        toastFailure(cause);
        setText((typed) => typed || text);
      },
    );
  };
  const switchScope = () => {
    if (scopes.length > 1) setScope(scopes[scopes.indexOf(scope) + 1] ?? 'local');
    else toast('Connect a wallet to speak to the whole world.');
  };

  return (
    <section class="chat" aria-label="Chat">
      <Log />
      <Form class="row" submit={say}>
        <button type="button" class="scope" title="Switch who hears you" onClick={switchScope}>
          {SCOPE_NAMES[scope]}
        </button>
        <input
          ref={input}
          type="text"
          class="grow"
          dir="auto"
          aria-label="Message"
          autocomplete="off"
          enterkeyhint="send"
          placeholder={touch.value ? 'Say something' : 'Press Enter to chat'}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => event.key === 'Escape' && event.currentTarget.blur()}
        />
      </Form>
      <button class="slot speak" aria-label="Write a message" onClick={openChat}>
        <Icon name="chat" />
      </button>
    </section>
  );
}
