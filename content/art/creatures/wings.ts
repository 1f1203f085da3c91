// A feathered wing, for the harpy and the roc.
import type { Pix } from '../pix';
import { type Point, along, limb, over } from '../strokes';

interface Wing {
  shoulder: Point;
  /** -1 spreads to the left, 1 to the right. */
  side: number;
  span: number;
  /** From -1, beaten down, to 1, raised. */
  lift: number;
  feathers: number;
  /** Three ramps: the flight feathers, their tips, and the coverts. */
  ramps: readonly [string, string, string];
}

export function wing(pix: Pix, { shoulder: [x, y], side, span, lift, feathers, ramps }: Wing): void {
  const [flight, tips, coverts] = ramps;
  const reach = (out: number, up: number): Point => [x + side * span * out, y - span * up];
  const arm = [x, y, ...reach(0.25, 0.3 + lift * 0.15), ...reach(0.6 - Math.abs(lift) * 0.08, 0.25 + lift * 0.45)];
  const width = (span / feathers) * 0.6;
  for (const [length, ramp] of [
    [0.55, (t: number) => (t > 0.75 ? tips : flight)],
    [0.26, coverts],
  ] as const)
    for (let n = 0; n < feathers; n++) {
      const t = n / (feathers - 1);
      const [rootX, rootY] = along(arm, 0.2 + t * 0.8);
      const angle = 0.1 + t ** 1.4 * (1.65 + lift * 0.7);
      const tip = [rootX + side * Math.sin(angle) * span * length, rootY + Math.cos(angle) * span * length];
      const draw = (layer: Pix) => limb(layer, [rootX, rootY, ...tip], width * 1.2, width * 0.5, ramp);
      if (ramp === coverts) draw(pix);
      else over(pix, draw);
    }
  limb(pix, arm, width * 1.4, width, coverts);
}
