// The three acts of a duel: waiting for an opponent, choosing, and the reveal.
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { DuelAction, DuelResult, VaultBoard } from '../generated/protocol.ts';
import { Icon } from '../ui/parts.tsx';
import { Status, useLoading, useTask } from '../ui/task.tsx';
import { Chamber, Seat } from './chamber.tsx';
import { type Duel, choose, joinQueue, leaveQueue, secondsLeft, toLobby } from './duel.ts';
import { sealHolds } from './seal.ts';
import { Share } from './share.tsx';
import { ACTIONS, UNRATED, signed, titled, tone, verdict } from './words.ts';

const HURRY_SECONDS = 10;

/** Takes the focus as it appears. A button that had it would be pressed by a held attack key. */
function Act({ name, children }: { name: string; children: ComponentChildren }) {
  const section = useRef<HTMLElement>(null);
  useEffect(() => section.current?.focus({ preventScroll: true }), []);
  return (
    <section ref={section} class="vault-act stack" tabIndex={-1} aria-label={name}>
      {children}
    </section>
  );
}

export function Waiting({ title, children }: { title: string; children: ComponentChildren }) {
  const task = useTask();
  return (
    <Act name="Waiting">
      <Chamber act="waiting">
        <h3 class="headline">{title}</h3>
        <p class="stranger" aria-hidden="true">
          ?
        </p>
      </Chamber>
      <p class="centred" role="status">
        {children}
      </p>
      <button class="centred" onClick={() => task.run(leaveQueue)}>
        Stop waiting
      </button>
      <Status of={task} />
    </Act>
  );
}

function Clock({ durationMs }: Pick<Duel, 'durationMs'>) {
  const seconds = secondsLeft.value;
  return (
    <div class={`clock ${seconds <= HURRY_SECONDS ? 'hurry' : ''}`} style={{ '--part': (seconds * 1000) / durationMs }}>
      <p role="timer" aria-label="Seconds left">
        {seconds}
      </p>
    </div>
  );
}

export function Choosing({ duel, payoffs }: { duel: Duel; payoffs: VaultBoard['payoffs'] | undefined }) {
  const { roomId, opponent, opponentReady, chosen, commitment } = duel;
  const task = useTask();
  const pick = (action: DuelAction | undefined) => action && !chosen && task.run(() => choose(roomId, action));
  useLayoutEffect(() => {
    const onKey = ({ code, repeat, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
      if (!repeat && !ctrlKey && !metaKey && !altKey) pick(ACTIONS[Number(/^(?:Digit|Numpad)(\d)$/.exec(code)?.[1]) - 1]);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
  return (
    <Act name="Duel">
      <Chamber act="choosing" sealed={chosen !== null}>
        <Seat place="right" who={opponent} sealed={opponentReady} />
        <Clock durationMs={duel.durationMs} />
        <p class="versus" aria-hidden="true">
          VS
        </p>
      </Chamber>
      <p class="centred" role="status">
        {chosen ? `You chose ${titled(chosen)}. ` : 'Choose in secret. A choice is final. '}
        <bdi>{opponent.name}</bdi>
        {opponent.character && ` of the ${titled(opponent.character.faction)}`}
        {opponentReady ? ' has chosen.' : ' is thinking.'}
      </p>
      <div class="vault-choices">
        {ACTIONS.map((action, own) => (
          <div key={action}>
            <button
              class={action}
              aria-describedby={`stakes-${action}`}
              aria-keyshortcuts={String(own + 1)}
              aria-pressed={chosen === action}
              aria-disabled={chosen !== null}
              onClick={() => pick(action)}
            >
              <kbd aria-hidden="true">{own + 1}</kbd>
              <Icon name={action} />
              {titled(action)}
            </button>
            <div id={`stakes-${action}`} class="stakes">
              {payoffs?.[own]?.map((payoff, other) => (
                <p key={other}>
                  <span class={tone(payoff)}>{signed(payoff)}</span> vs {ACTIONS[other]}
                </p>
              ))}
            </div>
          </div>
        ))}
      </div>
      {commitment && (
        <p class="centred dim" title={commitment}>
          The Arbiter's move is under seal {commitment.slice(0, 12)}…
        </p>
      )}
      {task.status?.tone === 'bad' && <Status of={task} />}
    </Act>
  );
}

function Seal({ commitment, result }: { commitment: string; result: DuelResult }) {
  const { value: holds, failure } = useLoading(() => sealHolds(commitment, result));
  if (holds === undefined) return <p class="dim">{failure ?? 'Checking the seal…'}</p>;
  return (
    <p class={holds ? 'good' : 'bad'} title={`${commitment}, with the salt ${result.salt ?? 'missing'}`}>
      {holds ? 'Seal checked: the Arbiter chose first.' : 'Seal broken: this is not the move that the Arbiter sealed.'}
    </p>
  );
}

function Tally({ name, total, change }: { name: string; total: ComponentChildren; change?: number }) {
  return (
    <div class="well">
      <dt>{name}</dt>
      <dd>
        {total} {change ? <span class={tone(change)}>({signed(change)})</span> : null}
      </dd>
    </div>
  );
}

export function Reveal({ result, commitment }: { result: DuelResult; commitment: string | null }) {
  const { you, opponent, unrated } = result;
  const task = useTask();
  return (
    <Act name="Result">
      <Chamber act="reveal" side={you} opens={you.payoff > 0 || opponent.payoff > 0}>
        <Seat place="right" who={opponent} side={opponent} />
        <p class={`headline ${tone(you.payoff)}`} role="alert">
          {verdict(result)}
        </p>
      </Chamber>
      <div class="vault-aftermath stack">
        <dl class="vault-tallies">
          <Tally name="Vault score" total={you.vaultScore} change={you.scoreChange} />
          <Tally name="Reputation" total={you.reputation} change={you.reputationChange} />
          <Tally name="Streak" total={you.streak} />
          <Tally name="Faction" total={titled(you.faction)} />
        </dl>
        <div class="centred">
          {commitment && <Seal commitment={commitment} result={result} />}
          {you.character && you.character.faction !== you.faction && (
            <p class="gold">The {titled(you.faction)} now count you as one of their own.</p>
          )}
          <p class="dim">{unrated ? UNRATED[unrated] : `Season rating ${signed(you.ratingChange)}`}</p>
        </div>
        <div class="row centred">
          <button class="primary" onClick={() => task.run(joinQueue)}>
            Duel again
          </button>
          <Share label="Share" path={`duel/${result.roomId}`} />
          <button onClick={toLobby}>Done</button>
        </div>
        <Status of={task} />
      </div>
    </Act>
  );
}

export function Void() {
  return (
    <Act name="Void duel">
      <Chamber act="waiting">
        <h3 class="headline">The duel is void</h3>
      </Chamber>
      <p class="centred">The server could not see it through. Nobody has won or lost anything.</p>
      <button class="centred" onClick={toLobby}>
        Done
      </button>
    </Act>
  );
}
