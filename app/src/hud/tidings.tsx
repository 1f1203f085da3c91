// Titles that cross the screen for a moment: a landmark, a key, a door, a boss's next phase, a victory.
import { signal } from '@preact/signals';
import { landmark } from '../input/hero.ts';
import { on } from '../net/connection.ts';
import { areaInfo, catalog, monsterInfo } from '../net/content.ts';
import { property } from '../sim/area.ts';
import { bossOf } from '../sim/boss.ts';
import { TICK_MS } from '../sim/engine.ts';
import { onEvents } from '../sim/events.ts';
import { room } from '../sim/presence.ts';

/** An area's own name has the screen for this long. */
const ARRIVAL_MS = 2400;

const tiding = signal<{ title: string; detail?: string; grand?: boolean; delay?: number } | undefined>(undefined);
let arrivedAt = 0;
let phase = 1;
/** On arriving inside a landmark, this is heard of before the landmark is seen. */
let discovery: { key: string; detail: string } | undefined;

function showPlace(title: string, detail?: string) {
  const here = room.peek();
  if (here && !bossOf(here) && title !== areaInfo(here.area.key)?.name)
    tiding.value = { title, detail, delay: Math.max(0, arrivedAt + ARRIVAL_MS - performance.now()) };
}

room.subscribe((here) => {
  tiding.value = undefined;
  arrivedAt = performance.now();
  phase = (here && bossOf(here)?.might.peek().phase) ?? 1;
});
landmark.subscribe((entered) => {
  if (!entered) return;
  showPlace(String(property(entered, 'title')), discovery?.key === entered.name ? discovery.detail : undefined);
  discovery = undefined;
});
on('landmark:found', ({ landmark: key, xp, renown }) => {
  const mark = catalog.marks.find((candidate) => candidate.key === key);
  const gains = [xp && `+${xp} XP`, renown && `+${renown} renown`].filter(Boolean).join(', ');
  if (!mark) return;
  const detail = `${mark.secret ? 'A secret found' : 'Discovered'}${gains && `: ${gains}`}`;
  if (landmark.peek()?.name === key) showPlace(mark.name, detail);
  else discovery = { key, detail };
});
onEvents({
  fixture: ({ fixture, on: isOn }) => {
    const fixtures = room.peek()?.fixtures ?? [];
    const kind = fixtures[fixture]?.kind;
    if (kind === 'key' && !isOn) {
      const left = fixtures.filter((other) => other.kind === 'key' && other.on).length;
      tiding.value = { title: 'A key!', detail: left ? `${left} more to find` : 'Take it to the locked door' };
    }
    if (kind === 'door' && !isOn) tiding.value = { title: 'A door opens' };
  },
  might: (might) => {
    const boss = monsterInfo(room.peek()?.monster(might.entity)?.key ?? '');
    if (!boss?.boss) return;
    if (might.phase > phase)
      tiding.value = { title: `${boss.name} ${might.phase === 2 ? 'rages' : 'makes a last stand'}!` };
    phase = might.phase;
  },
  cleared: ({ ticks }) => {
    const here = room.peek();
    const time = new Date(ticks * TICK_MS)
      .toISOString()
      .slice(11, 19)
      .replace(/^00:0?/, '');
    const detail = `${areaInfo(here?.area.key)?.name ?? ''} in ${time}`;
    tiding.value = { title: here && bossOf(here) ? 'Victory!' : 'Cleared!', detail, grand: true };
  },
});

export function Tidings() {
  const shown = tiding.value;
  return (
    <div class="tidings" role="status">
      {shown && (
        <div
          key={shown.title}
          class={shown.grand ? 'grand' : ''}
          style={{ animationDelay: `${shown.delay ?? 0}ms` }}
          onAnimationEnd={() => (tiding.value = undefined)}
        >
          <h2>{shown.title}</h2>
          <p>{shown.detail}</p>
        </div>
      )}
    </div>
  );
}
