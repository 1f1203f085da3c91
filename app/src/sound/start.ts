// Starts the game's sound, and gives one to the interface, to the relay's news and to the Vault.
import type { EffectName } from '../../../content/sound/effects.ts';
import type { Character, Notice } from '../generated/protocol.ts';
import { toUnits } from '../money/amount.ts';
import { on } from '../net/connection.ts';
import { itemInfo } from '../net/content.ts';
import { character } from '../net/session.ts';
import { reducedMotion } from '../ui/media.ts';
import { secondsLeft, stage } from '../vault/duel.ts';
import { shownWindow } from '../windows/registry.ts';
import { play } from './effects.ts';
import { soundTheField } from './field.ts';
import { startMusic } from './music.ts';
import { connectSpeaker } from './speaker.ts';

/** When the chamber's animation shows how a duel ended. */
const VERDICT_MS = 1600;
const COUNTDOWN_SECONDS = 5;

const NEWS = {
  'landmark:found': 'discovery',
  'craft:result': 'craft',
  'shop:sold': 'coins',
  'shop:bought': 'coins',
  'market:bought': 'coins',
  'market:listed': 'seal',
  'deposit:credited': 'coins',
  'faucet:result': 'coins',
  'chat:message': 'chat',
  emote: 'chat',
  whisper: 'whisper',
  'friend:requested': 'summons',
  'trade:requested': 'summons',
  'party:invited': 'summons',
  'vault:challenged': 'summons',
  'matchmaking:matched': 'gong',
  'game:chosen': 'seal',
  'game:opponent_ready': 'seal',
} satisfies Partial<Record<Notice['type'], EffectName>>;

function soundTheNews() {
  for (const type of Object.keys(NEWS) as (keyof typeof NEWS)[]) on(type, () => play(NEWS[type]));
  on('loot:drop', ({ items, selda }) => {
    const isRare = items.some(({ item }) => !['common', 'uncommon'].includes(itemInfo(item)?.rarity ?? 'common'));
    if (items.length > 0) play(isRare ? 'treasure' : 'loot');
    if (toUnits(selda) > 0n) play('coins');
  });
  on(
    'quest:update',
    ({ status }) => status !== 'abandoned' && play(status === 'accepted' ? 'questTaken' : 'questDone'),
  );
  on('claim:result', ({ status }) => status === 'confirmed' && play('coins'));
  on('trade:closed', ({ reason }) => reason === 'done' && play('coins'));
  on('game:result', ({ you: { payoff } }) => {
    if (!reducedMotion.peek()) play('drumRoll');
    const verdict = payoff > 0 ? 'duelWon' : payoff < 0 ? 'duelLost' : 'duelDrawn';
    setTimeout(() => play(verdict), reducedMotion.peek() ? 0 : VERDICT_MS);
  });
  secondsLeft.subscribe((left) => stage.peek().is === 'duel' && left <= COUNTDOWN_SECONDS && play('tick'));

  const worn = ({ weapon, scroll, relic, skin, companion }: Character) =>
    [weapon, scroll, relic, skin, companion].join();
  const ready = ({ journal }: Character) => journal.active.filter((errand) => errand.ready).length;
  let last: Character | undefined;
  character.subscribe((now) => {
    if (now && last?.id === now.id) {
      if (now.level > last.level) play('level');
      else if (ready(now) > ready(last)) play('questTaken');
      if (worn(now) !== worn(last)) play('equip');
    }
    last = now;
  });
}

function soundTheInterface() {
  shownWindow.subscribe((name) => play(name ? 'windowOpen' : 'windowClose'));
  addEventListener('click', ({ target }) => {
    if (target instanceof Element && target.closest('button:not(.ability, .strike), input:not([type=text]), a'))
      play('click');
  });
}

export function startSound() {
  connectSpeaker();
  startMusic();
  soundTheField();
  soundTheNews();
  soundTheInterface();
}
