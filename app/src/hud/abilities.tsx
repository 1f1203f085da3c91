// The buttons for the dodge, the scroll and the potion, each shaded while it cools down.
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Character } from '../generated/protocol.ts';
import { press } from '../input/actions.ts';
import { keyName, shortcut } from '../input/keys.ts';
import { itemName } from '../net/content.ts';
import type { Plight, Span } from '../sim/plight.ts';
import type { Room } from '../sim/room.ts';
import { Icon } from '../ui/parts.tsx';
import { useSecondsUntil } from './countdown.ts';
import { potion } from './potion.tsx';

interface Props {
  room: Room;
  action: keyof Plight['cooldowns'];
  icon: string;
  label: string;
  count?: number;
}

const isLong = ({ from, to }: Span) => to - from > 2000;

function Ability({ room, action, icon, label, count }: Props) {
  const cooldown = room.plight.cooldowns[action].value;
  const seconds = useSecondsUntil(cooldown.to);
  const shade = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const timing = { duration: cooldown.to - cooldown.from, delay: cooldown.from - performance.now() };
    const running = shade.current?.animate({ scale: ['1 1', '1 0'] }, timing);
    return () => running?.cancel();
  }, [cooldown]);

  return (
    <button
      class={`slot ability ${action}`}
      data-label={label}
      aria-keyshortcuts={shortcut(action)}
      aria-disabled={seconds > 0}
      // A second finger makes no click while the first is on the stick. A click with no count is the keyboard's.
      onPointerDown={() => press(action)}
      onClick={({ detail }) => detail === 0 && press(action)}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Icon name={icon} />
      <span class="unseen">{label}</span>
      <span ref={shade} class="shade" />
      {seconds > 0 && isLong(cooldown) && (
        <span class="seconds" aria-hidden="true">
          {seconds}
        </span>
      )}
      <kbd aria-hidden="true">{keyName(action)}</kbd>
      {count !== undefined && <span class="count">{count}</span>}
    </button>
  );
}

export function Abilities({ room, character: { scroll } }: { room: Room; character: Character }) {
  const carried = potion();
  return (
    <div class="abilities" role="group" aria-label="Abilities">
      {carried && (
        <Ability
          room={room}
          action="potion"
          icon={carried.item}
          label={`Drink a ${itemName(carried.item)}`}
          count={carried.quantity}
        />
      )}
      {scroll && <Ability room={room} action="scroll" icon={scroll} label={`Read the ${itemName(scroll)}`} />}
      <Ability room={room} action="dodge" icon="dodge" label="Dodge" />
    </div>
  );
}
