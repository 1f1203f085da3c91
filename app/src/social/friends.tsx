// The Friends window: friends and requests, who is in sight, the emotes, and the blocked.
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { spriteUrl } from '../art/sheets.ts';
import type { Contact, Emote, Request, Tie } from '../generated/protocol.ts';
import { ask } from '../net/connection.ts';
import { areaInfo } from '../net/content.ts';
import { Choice, NameForm } from '../ui/parts.tsx';
import { Loaded, Status, type Task, useLoading, useTask } from '../ui/task.tsx';
import { toastFailure } from '../ui/toasts.tsx';
import { closeWindow, openWindow } from '../windows/registry.ts';
import { perform } from './actions.ts';
import { EMOTES } from './commands.ts';
import { Name } from './name.tsx';
import { contacts, nearby } from './state.ts';

/** The relay tells of new ties at once, but of a friend's travels only when asked. */
const REFRESH_MS = 5000;
const TABS = ['Friends', 'Nearby', 'Emotes', 'Blocked'] as const;

function People({ label, empty, rows }: { label: string; empty: string; rows: ComponentChildren[] }) {
  if (!rows.length) return <p class="empty">{empty}</p>;
  return (
    <ul class="list" aria-label={label}>
      {rows}
    </ul>
  );
}

function Person({ name, about, children }: { name: string; about: ComponentChildren; children?: ComponentChildren }) {
  return (
    <li>
      <p class="grow">
        <Name name={name} />
        <br />
        <small>{about}</small>
      </p>
      {children}
    </li>
  );
}

function ContactRow({ contact: { name, level, tie, area }, task }: { contact: Contact; task: Task }) {
  const action = (label: string, request: Request, kind = '') => (
    <button class={kind} aria-label={`${label} ${name}`} onClick={() => task.run(() => perform(request))}>
      {label}
    </button>
  );
  const about: Record<Tie, ComponentChildren> = {
    friend: area ? <span class="good">Online in {areaInfo(area)?.name ?? area}</span> : 'Offline',
    sent: 'Has not answered yet',
    received: 'Asks to be your friend',
    blocked: 'Blocked on every character',
  };
  return (
    <Person name={name} about={[`Lv ${level} · `, about[tie]]}>
      {tie === 'received' && action('Accept', { type: 'friend:accept', name }, 'primary')}
      {tie === 'received' && action('Decline', { type: 'friend:decline', name })}
      {tie === 'sent' && action('Cancel', { type: 'friend:remove', name })}
      {tie === 'blocked' && action('Unblock', { type: 'unblock', name })}
    </Person>
  );
}

function ByName({ label, type, task }: { label: string; type: 'friend:request' | 'block'; task: Task }) {
  return (
    <NameForm label="A character's name" task={task} submit={(name) => perform({ type, name })}>
      <button>{label}</button>
    </NameForm>
  );
}

function gesture(emote: Emote) {
  closeWindow();
  perform({ type: 'emote', emote }).catch(toastFailure);
}

/** Requests to answer come first, then those who are online. */
const urgency = ({ tie, area }: Contact) => (tie === 'received' ? 0 : area ? 1 : tie === 'friend' ? 2 : 3);

export function Friends() {
  const [[tab, setTab], task] = [useState<(typeof TABS)[number]>('Friends'), useTask()];
  const loading = useLoading(() => ask({ type: 'friend:list' }, 'friend:list'));
  useEffect(() => {
    const timer = setInterval(loading.reload, REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const list = (empty: string) => {
    const shown = contacts.value.filter(({ tie }) => (tie === 'blocked') === (tab === 'Blocked'));
    const rows = shown
      .sort((a, b) => urgency(a) - urgency(b))
      .map((contact) => <ContactRow key={contact.name} contact={contact} task={task} />);
    return <Loaded from={loading}>{() => <People label={tab} empty={empty} rows={rows} />}</Loaded>;
  };
  return (
    <>
      <Choice
        legend="Show"
        kind="tabs"
        options={TABS.map((value) => ({ value, label: value }))}
        chosen={tab}
        choose={setTab}
      />
      {tab === 'Friends' && <ByName label="Add friend" type="friend:request" task={task} />}
      {tab === 'Blocked' && <ByName label="Block" type="block" task={task} />}
      <Status of={task} />
      {tab === 'Friends' && list('No friends yet. Add one by name, or click a player.')}
      {tab === 'Blocked' && list('You have blocked nobody.')}
      {tab === 'Nearby' && (
        <People
          label="Nearby"
          empty="Nobody else is in sight."
          rows={nearby().map(({ name, level }) => (
            <Person key={name} name={name} about={`Lv ${level}`} />
          ))}
        />
      )}
      {tab === 'Emotes' && (
        <div class="emotes">
          {EMOTES.map((emote) => (
            <button key={emote} onClick={() => gesture(emote)}>
              <img src={spriteUrl(`emotes/${emote}.png`)} alt="" />/{emote}
            </button>
          ))}
        </div>
      )}
      <button onClick={() => openWindow('leaderboards')}>Leaderboards</button>
    </>
  );
}
