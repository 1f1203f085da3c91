// The stick and the attack button of a touch screen.
import { press, release } from '../input/actions.ts';
import { direction, steer } from '../input/intent.ts';
import { Icon } from '../ui/parts.tsx';

/** In CSS pixels from the stick's centre. */
const DEAD_ZONE = 12;
const EIGHTH = Math.PI / 4;

/** Eight directions only: each change costs a frame to the relay, and a thumb is never still. */
function tilt(event: PointerEvent & { currentTarget: HTMLElement }) {
  const stick = event.currentTarget;
  if (event.type === 'pointerdown') stick.setPointerCapture(event.pointerId);
  if (!stick.hasPointerCapture(event.pointerId)) return;
  const { x, y, width, height } = stick.getBoundingClientRect();
  const [dx, dy] = [event.clientX - x - width / 2, event.clientY - y - height / 2];
  const angle = Math.round(Math.atan2(dy, dx) / EIGHTH) * EIGHTH;
  if (Math.hypot(dx, dy) < DEAD_ZONE) steer(0, 0);
  else steer(Math.round(Math.cos(angle)), Math.round(Math.sin(angle)));
}

export function TouchControls({ weapon }: { weapon: string }) {
  const { x, y } = direction.value;
  return (
    <>
      <div
        class="stick"
        onPointerDown={tilt}
        onPointerMove={tilt}
        onLostPointerCapture={() => steer(0, 0)}
        onContextMenu={(event) => event.preventDefault()}
      >
        <div class="knob" style={{ '--x': x, '--y': y }} />
      </div>
      <button
        class="strike"
        aria-label="Attack"
        onPointerDown={() => press('attack')}
        onPointerUp={() => release('attack')}
        onPointerCancel={() => release('attack')}
        onContextMenu={(event) => event.preventDefault()}
      >
        <Icon name={weapon} />
      </button>
    </>
  );
}
