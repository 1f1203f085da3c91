// The menu of what one can do about another player, and the form that reports them.
import { useState } from 'preact/hooks';
import type { Offence, Request } from '../generated/protocol.ts';
import { openChat } from '../hud/chat.tsx';
import { party } from '../party/state.ts';
import { Choice, Form } from '../ui/parts.tsx';
import { Portrait } from '../ui/portrait.tsx';
import { Status, useTask } from '../ui/task.tsx';
import { challenge } from '../vault/duel.ts';
import { closeWindow, openWindow, shownWindow } from '../windows/registry.ts';
import { perform } from './actions.ts';
import { draft } from './log.ts';
import { contacts, nearby, showPlayer, subject } from './state.ts';

const OFFENCES: { value: Offence; label: string }[] = [
  { value: 'abuse', label: 'Abuse or harassment' },
  { value: 'spam', label: 'Spam' },
  { value: 'scam', label: 'A scam' },
  { value: 'cheating', label: 'Cheating' },
  { value: 'name', label: 'An offensive name' },
];

/** A trade may have opened in this window's place meanwhile. */
function finish() {
  if (shownWindow.value === 'player') closeWindow();
}

function Report({ name }: { name: string }) {
  const [task, [offence, setOffence], [note, setNote]] = [useTask(), useState<Offence>('abuse'), useState('')];
  const file = () => task.run(() => perform({ type: 'report', name, offence, note }).then(finish));
  return (
    <Form submit={file}>
      <Choice legend="What for" kind="options" options={OFFENCES} chosen={offence} choose={setOffence} />
      <label class="field">
        What happened (optional)
        <input type="text" dir="auto" value={note} onInput={(event) => setNote(event.currentTarget.value)} />
      </label>
      <p class="dim">Their last lines of chat go with it. They are not told.</p>
      <button class="primary">Send report</button>
      <Status of={task} />
    </Form>
  );
}

function Actions({ name }: { name: string }) {
  const task = useTask();
  const tie = contacts.value.find((contact) => contact.name === name)?.tie;
  const action = (label: string, request: Request) => (
    <button onClick={() => task.run(() => perform(request).then(finish))}>{label}</button>
  );
  const whisper = () => {
    closeWindow();
    draft.value = name.includes(' ') ? `/w "${name}" ` : `/w ${name} `;
    // A closing dialog gives the focus back to what had it before.
    requestAnimationFrame(openChat);
  };
  return (
    <div class="stack tight">
      {tie !== 'blocked' && (
        <>
          <button onClick={whisper}>Whisper</button>
          {action('Trade', { type: 'trade:request', name })}
          {!party.value?.members.some((member) => member.name === name) &&
            action('Invite to party', { type: 'party:invite', name })}
          <button onClick={() => task.run(() => challenge(name).then(() => openWindow('vault')))}>Duel in the Vault</button>
          {!tie && action('Add friend', { type: 'friend:request', name })}
          {tie === 'received' && action('Accept friend', { type: 'friend:accept', name })}
          {tie === 'sent' && action('Take request back', { type: 'friend:remove', name })}
          {tie === 'friend' && action('Remove friend', { type: 'friend:remove', name })}
        </>
      )}
      {tie === 'blocked' ? action('Unblock', { type: 'unblock', name }) : action('Block', { type: 'block', name })}
      <button onClick={() => showPlayer(name, true)}>Report</button>
      <Status of={task} />
    </div>
  );
}

export function PlayerMenu() {
  const { name, reporting } = subject.value;
  const look = nearby().find((other) => other.name === name);
  return (
    <>
      <h3 class="subject">
        {look && !reporting && <Portrait look={look} scale={2} gear={look} />}
        {reporting && 'Report '}
        <bdi class="gold">{name}</bdi>
      </h3>
      {reporting ? <Report name={name} /> : <Actions name={name} />}
    </>
  );
}
