// The pieces that the dialogue, the journal and the tracker share.
import type { Prize, QuestInfo } from '../generated/protocol.ts';
import { tipFor } from '../items/tooltip.tsx';
import { brief, toUnits } from '../money/amount.ts';
import { Coins, Icon, ItemName } from '../ui/parts.tsx';
import { type Undertaking, goalText, handIn, openGoals } from './log.ts';

export function Goals({ quest, undertaking }: { quest: QuestInfo; undertaking?: Undertaking }) {
  const open = undertaking ? openGoals(undertaking) : quest.goals;
  return (
    <ul class="goals">
      {quest.goals.map((goal, index) => {
        const progress = undertaking?.progress[index] ?? 0;
        return (
          <li key={`${quest.key} ${index} ${progress}`} class={open.includes(goal) ? 'open' : 'done'}>
            <span>
              {goalText(goal)} {goal.count > 1 && (undertaking ? `${progress}/${goal.count}` : `×${goal.count}`)}
            </span>
            {!open.includes(goal) && <span class="unseen">, done</span>}
          </li>
        );
      })}
      {open.length === 0 && <li class="open gold">{handIn(quest)}</li>}
    </ul>
  );
}

export function Prizes({ prize: { xp, renown, selda, items } }: { prize: Prize }) {
  return (
    <ul class="prizes" aria-label="Reward">
      {toUnits(selda) > 0n && (
        <li>
          <Coins amount={brief(selda)} />
        </li>
      )}
      {xp > 0 && <li class="rare">{xp} XP</li>}
      {renown > 0 && (
        <li>
          <Icon name="renown" />
          {renown} renown
        </li>
      )}
      {items.map(({ item, quantity }) => (
        <li key={item} tabIndex={0} {...tipFor(item)}>
          <Icon name={item} />
          <ItemName item={item} />
          {quantity > 1 && `×${quantity}`}
        </li>
      ))}
    </ul>
  );
}
