// What a fallen hero is told, and the red edge of the screen when one is close to it.
import { send } from '../net/connection.ts';
import { inSight } from '../sim/presence.ts';
import type { Room } from '../sim/room.ts';
import { useSecondsUntil } from './countdown.ts';

const PERIL = 0.25;
/** With no more than this to wait, there is nothing to gain by giving up. */
const SHORT_WAIT_SECONDS = 3;

function Wait({ room }: { room: Room }) {
  const seconds = useSecondsUntil(room.plight.risesAt.value ?? 0);
  const hasFriend = inSight.value.some(({ hp }) => hp.value > 0);
  if (room.plight.revival.value) return <p class="good">A friend is raising you…</p>;
  return (
    <>
      {hasFriend && <p>A friend can raise you by standing close.</p>}
      {seconds === Infinity ? (
        <p>You will rise when this fight is over.</p>
      ) : (
        <p>
          You will rise at the entrance{seconds > 0 && <span aria-hidden="true"> in {seconds} s</span>}, with all that
          you carried.
        </p>
      )}
      {seconds > SHORT_WAIT_SECONDS && seconds < Infinity && (
        <button onClick={() => send({ type: 'combat:respawn' })}>Rise at the entrance now</button>
      )}
    </>
  );
}

export function Fallen({ room }: { room: Room }) {
  const { hp, look } = room.me;
  return (
    <div class={hp.value === 0 ? 'fallen-veil' : hp.value <= look.maxHp * PERIL ? 'peril' : ''} role="alert">
      {hp.value === 0 && [<h2>You fell</h2>, <Wait room={room} />]}
    </div>
  );
}
