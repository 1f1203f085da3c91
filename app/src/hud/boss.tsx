// A boss's introduction, and then its bar.
import { monsterInfo } from '../net/content.ts';
import { bossOf, introduction } from '../sim/boss.ts';
import type { Room } from '../sim/room.ts';
import { Gauge } from '../ui/parts.tsx';

export function Boss({ room }: { room: Room }) {
  const boss = bossOf(room);
  const info = boss && monsterInfo(boss.key);
  if (!info || boss.hp.value === 0) return null;
  if (introduction.value) {
    return (
      <div class="boss-introduction" role="status">
        <h2>{info.name}</h2>
        <p>Level {info.level} boss</p>
      </div>
    );
  }
  const { maxHp, phase } = boss.might.value;
  return (
    <section class="boss-bar" aria-label="Boss" data-phase={phase}>
      <p class="row">
        <span class="grow gold">{info.name}</span>
        Phase {phase} of 3
      </p>
      <Gauge kind="health" label={info.name} value={boss.hp.value} most={maxHp} />
    </section>
  );
}
