// Strikes a capling just as it strolls out of reach. The moment lasts a frame or two, so this runs in the page.
import type { Point } from '../../app/src/sim/engine.ts';

/** Lengths are in pixels of art. */
interface Stance {
  at: Point;
  reach: number;
  /** Of the capling's name plate above its feet. */
  height: number;
  frameMs: number;
}

/** Says how far off the capling was drawn when the blow's damage showed. It can use nothing outside itself. */
export async function strikeAtTheEdge({ at, reach, height, frameMs }: Stance) {
  const [watchMs, answerMs, paceMs] = [10_000, 2000, 200];
  /** In pixels a second. It strolls at 20, so this is mostly away from the hero. */
  const leastPace = 12;
  const caplings = [...document.querySelectorAll<HTMLElement>('.plate.monster')].filter(({ textContent }) =>
    textContent.includes('Capling'),
  );
  const nextGap = async () => {
    await new Promise(requestAnimationFrame);
    const gaps = caplings.map(({ style, parentElement }) => {
      const [x = NaN, y = 0] = style.translate
        .split(' ')
        .map((part) => parseFloat(part) / Number(parentElement?.dataset.zoom));
      return Math.hypot(x - at.x, y + height - at.y);
    });
    return { gap: Math.min(...gaps), ms: performance.now() };
  };

  const trail = [await nextGap()];
  for (const end = performance.now() + watchMs; ; ) {
    const { gap, ms } = await nextGap();
    const earlier = trail.findLast((old) => old.ms <= ms - paceMs) ?? { gap, ms: 0 };
    trail.push({ gap, ms });
    const pace = (1000 * (gap - earlier.gap)) / (ms - earlier.ms);
    // The game takes a press on its next frame.
    const spare = reach - gap - (pace * frameMs) / 1000;
    if (pace >= leastPace && spare > 0.5 && spare < 2) break;
    if (ms > end && pace <= 0) return 'no chance';
  }

  const since = glimpses.length;
  for (const type of ['keydown', 'keyup']) dispatchEvent(new KeyboardEvent(type, { code: 'Space' }));
  for (const end = performance.now() + answerMs; ; ) {
    const { gap, ms } = await nextGap();
    if (glimpses.slice(since).some((line) => line.startsWith('pop damage'))) return gap;
    if (ms > end) return 'missed';
  }
}
