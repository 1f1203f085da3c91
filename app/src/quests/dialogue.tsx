// A conversation with an NPC: pages of speech, then what the player can answer.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Character, Prize, QuestInfo } from '../generated/protocol.ts';
import { actionForKey } from '../input/keys.ts';
import { toUnits } from '../money/amount.ts';
import { Waiting } from '../money/waiting.tsx';
import { ask } from '../net/connection.ts';
import { itemName, npcInfo } from '../net/content.ts';
import { character } from '../net/session.ts';
import { Loaded, Status, useLoading, useTask } from '../ui/task.tsx';
import { closeWindow, openWindow } from '../windows/registry.ts';
import { Face } from './face.tsx';
import { KINDS, type Undertaking, isUpgrade } from './log.ts';
import { Goals, Prizes } from './parts.tsx';
import { businessWith, serviceOf, speaker } from './talk.ts';

type Scene = { kind: 'greeting' } | { kind: 'offer' | 'thanks'; quest: QuestInfo };

interface Answer {
  label: string;
  mark?: 'offer' | 'ready';
  give: () => void;
}

const STEPS: Partial<Record<string, number>> = { up: -1, down: 1 };

/** The walking keys choose an answer and the interact key gives it, so the hand need not move. */
function useAnswerKeys(round: unknown[]) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const buttons = () => [...(list.current?.querySelectorAll('button') ?? [])];
    const press = (event: KeyboardEvent) => {
      const chosen = Math.max(0, buttons().indexOf(document.activeElement as HTMLButtonElement));
      const action = actionForKey(event.code);
      const step = STEPS[action ?? ''];
      const gives = action === 'interact' || (event.repeat && ['Enter', 'Space'].includes(event.code));
      if (event.ctrlKey || event.metaKey || event.altKey || !(gives || step)) return;
      event.preventDefault();
      event.stopPropagation();
      // A key that is still down from walking up, or from the last page, answers nothing.
      if (event.repeat) return;
      if (step)
        buttons()
          .at((chosen + step) % buttons().length)
          ?.focus();
      else buttons()[chosen]?.click();
    };
    // After the dialog has opened, which moves the focus.
    queueMicrotask(() => buttons()[0]?.focus());
    document.addEventListener('keydown', press);
    return () => document.removeEventListener('keydown', press);
  }, round);
  return list;
}

/** `children` and `answers` come with the last page. */
function Speech({ text, answers, children }: { text: string; answers: Answer[]; children?: ComponentChildren }) {
  const [page, setPage] = useState(0);
  const pages = text.split('\n');
  const isLast = page >= pages.length - 1;
  const list = useAnswerKeys([page]);
  const shown: Answer[] = isLast ? answers : [{ label: 'Next', give: () => setPage(page + 1) }];
  return (
    <div class="speech">
      <Face npc={speaker.value.npc} />
      <div class="said stack" id="said">
        <p key={page} class="words">
          {pages[page]?.split(/(?<= )/).map((word, index) => (
            <span style={{ '--word': index }}>{word}</span>
          ))}
        </p>
        {isLast && children}
      </div>
      <div ref={list} class="answers" role="group" aria-label="Your answer">
        {shown.map(({ label, mark, give }, index) => (
          <button key={`${page} ${label}`} class={mark} aria-describedby={index ? undefined : 'said'} onClick={give}>
            {label}
          </button>
        ))}
        {pages.length > 1 && (
          <small>
            {page + 1} of {pages.length}
          </small>
        )}
      </div>
    </div>
  );
}

function Terms({ quest, undertaking }: { quest: QuestInfo; undertaking?: Undertaking }) {
  return (
    <div class="well stack tight">
      <h3 class="gold">
        {quest.name} <small>{KINDS[quest.kind]}</small>
      </h3>
      <Goals quest={quest} undertaking={undertaking} />
      {!undertaking && <Prizes prize={quest.prize} />}
    </div>
  );
}

function Offer({ quest, goOn, decline }: { quest: QuestInfo; goOn: () => void; decline: () => void }) {
  const task = useTask();
  const accept = () => ask({ type: 'quest:accept', quest: quest.key }, 'quest:update').then(goOn);
  const answers = [
    { label: 'Accept', give: () => task.run(accept) },
    { label: 'Not now', give: decline },
  ];
  return (
    <Speech text={quest.offer} answers={answers}>
      <Terms quest={quest} />
      <Status of={task} />
    </Speech>
  );
}

function Thanks({ quest, goOn }: { quest: QuestInfo; goOn: () => void }) {
  // Kept, or a reconnection would ask for the prize again.
  const won = useRef<Prize | null>(null);
  const prize = useLoading(async () => {
    won.current ??= (await ask({ type: 'quest:complete', quest: quest.key }, 'quest:update')).prize;
    return won.current ?? quest.prize;
  });
  const task = useTask();
  const gear = quest.prize.items.find(({ item }) => character.value && isUpgrade(character.value, item))?.item;
  const equip = (item: string) => task.run(() => ask({ type: 'equip', item }, 'character:saved').then(goOn));
  const equipping = gear ? [{ label: `Equip ${itemName(gear)}`, give: () => equip(gear) }] : [];
  const isFirst = quest.kind === 'main' && !quest.after;
  const claiming = isFirst ? [{ label: 'Claim my SELDA', give: () => openWindow('bank') }] : [];
  return (
    <Loaded from={prize}>
      {(got) => (
        <Speech text={quest.thanks} answers={[...equipping, { label: 'Continue', give: goOn }, ...claiming]}>
          <div class="well stack tight won">
            <h3 class="gold">
              {quest.name} <span class="good">complete!</span>
            </h3>
            <Prizes prize={got} />
            {toUnits(got.selda) < toUnits(quest.prize.selda) && (
              <p class="dim">Another of your characters has already had its SELDA.</p>
            )}
            {toUnits(got.selda) > 0n && <Waiting />}
          </div>
          <Status of={task} />
        </Speech>
      )}
    </Loaded>
  );
}

function Topics({ hero, show }: { hero: Character; show: (scene: Scene) => void }) {
  const { npc } = speaker.value;
  const { ready, offered, pending } = businessWith(hero, npc);
  const service = serviceOf(npc);
  const topic = (quest: QuestInfo, mark: 'offer' | 'ready'): Answer => ({
    label: quest.name,
    mark,
    give: () => show({ kind: mark === 'ready' ? 'thanks' : 'offer', quest }),
  });
  const answers = [
    ...ready.map(({ info }) => topic(info, 'ready')),
    ...offered.map((quest) => topic(quest, 'offer')),
    ...(service ? [{ label: service.label, give: () => openWindow(service.window) }] : []),
    { label: 'Goodbye', give: closeWindow },
  ];
  return (
    <Speech text={npcInfo(npc)?.greeting ?? ''} answers={answers}>
      {pending.slice(0, 1).map((undertaking) => (
        <Terms quest={undertaking.info} undertaking={undertaking} />
      ))}
    </Speech>
  );
}

/** What the NPC would bring up by themselves. Undefined if they have nothing new. */
function nextScene(): Scene | undefined {
  const [hero, { npc }] = [character.peek(), speaker.peek()];
  if (!hero) return undefined;
  const { ready, offered } = businessWith(hero, npc);
  if (ready[0]) return { kind: 'thanks', quest: ready[0].info };
  if (offered.length > 1 || (offered[0] && serviceOf(npc))) return { kind: 'greeting' };
  return offered[0] && { kind: 'offer', quest: offered[0] };
}

export function Dialogue() {
  const [scene, show] = useState<Scene>(() => (speaker.value.sought ? undefined : nextScene()) ?? { kind: 'greeting' });
  const hero = character.value;
  if (!hero) return null;
  if (scene.kind === 'greeting') return <Topics hero={hero} show={show} />;

  const goOn = () => {
    const next = nextScene();
    if (next) show(next);
    else closeWindow();
  };
  const { quest } = scene;
  if (scene.kind === 'thanks') return <Thanks key={quest.key} quest={quest} goOn={goOn} />;
  const decline = () => (nextScene()?.kind === 'greeting' ? show({ kind: 'greeting' }) : closeWindow());
  return <Offer key={quest.key} quest={quest} goOn={goOn} decline={decline} />;
}
