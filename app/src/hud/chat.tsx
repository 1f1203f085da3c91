// The chat log and its input.
import { createRef } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ChatScope } from '../generated/protocol.ts';
import { shortcut } from '../input/keys.ts';
import { walletAddress } from '../net/session.ts';
import { party } from '../party/state.ts';
import { speak } from '../social/actions.ts';
import { type Line, draft, lines, quiet } from '../social/log.ts';
import { Name } from '../social/name.tsx';
import { touch } from '../ui/media.ts';
import { Form, Icon } from '../ui/parts.tsx';
import { toast, toastFailure } from '../ui/toasts.tsx';

const SCOPE_NAMES: Record<ChatScope, string> = { local: 'Room', party: 'Party', global: 'World' };

const TAGS = {
  ...SCOPE_NAMES,
  local: '',
  whisper: 'From',
  whispered: 'To',
  emote: '',
  note: '',
  announcement: 'Admin',
};

const input = createRef<HTMLInputElement>();

export function openChat() {
  input.current?.focus();
}

function Said({ kind, name, text }: Line) {
  const tag = TAGS[kind];
  return (
    <p class={kind}>
      {tag && `[${tag}] `}
      {name && [<Name name={name} tabIndex={-1} />, kind === 'emote' || kind === 'note' ? ' ' : ': ']}
      <bdi>{text}</bdi>
    </p>
  );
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
      {lines.value.map((line) => (
        <Said key={line.number} {...line} />
      ))}
    </div>
  );
}

export function Chat() {
  const text = draft.value;
  const [preferred, setScope] = useState<ChatScope>('local');
  const scopes: ChatScope[] = ['local'];
  if (party.value) scopes.push('party');
  if (walletAddress.value) scopes.push('global');
  const scope = scopes.includes(preferred) ? preferred : 'local';

  const say = () => {
    input.current?.blur();
    draft.value = '';
    if (!text.trim()) return;
    speak(text, scope).catch((cause: unknown) => {
      toastFailure(cause);
      draft.value ||= text;
    });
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
          placeholder={touch.value ? 'Say something' : `${shortcut('chat')} to chat, or /help`}
          value={text}
          onInput={(event) => (draft.value = event.currentTarget.value)}
          onKeyDown={(event) => event.key === 'Escape' && event.currentTarget.blur()}
        />
      </Form>
      <button class="slot speak" aria-label="Write a message" onClick={openChat}>
        <Icon name="chat" />
      </button>
    </section>
  );
}
