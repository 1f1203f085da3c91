// The ground that a threat covers, in pixels: the shapes that the relay's `covers` tests.
import type { Threat } from '../generated/protocol.ts';
import { UNITS_PER_PIXEL } from '../sim/engine.ts';

/** Between blasts, in pixels. */
const SPACING = 24;
const MOST_SPOTS = 70;

function measure({ x, y, aim, reach, width }: Threat) {
  return {
    x: x / UNITS_PER_PIXEL,
    y: y / UNITS_PER_PIXEL,
    heading: Math.atan2(aim[1], aim[0]),
    far: reach / UNITS_PER_PIXEL,
    /** A line's width or a ring's hole; and for a cone, half its angle. */
    wide: width / UNITS_PER_PIXEL,
    half: (Math.min(width, 360) * Math.PI) / 360,
  };
}

/** Makes the path of the first `part` of its reach. */
export function outline(path: CanvasRenderingContext2D, threat: Threat, part: number) {
  const { x, y, heading, far, wide, half } = measure(threat);
  path.beginPath();
  if (threat.shape === 'cone') {
    path.moveTo(x, y);
    path.arc(x, y, far * part, heading - half, heading + half);
  } else if (threat.shape === 'ring') {
    path.arc(x, y, wide + (far - wide) * part, 0, 2 * Math.PI);
    path.moveTo(x + wide, y);
    path.arc(x, y, wide, 0, 2 * Math.PI, true);
  } else {
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    const corner = (along: number, across: number) =>
      path.lineTo(x + cos * along - sin * across, y + sin * along + cos * across);
    corner(0, -wide / 2);
    corner(far * part, -wide / 2);
    corner(far * part, wide / 2);
    corner(0, wide / 2);
  }
  path.closePath();
}

/** Places spread over it, each with how far `out` it lies from the origin. */
export function spots(threat: Threat) {
  const { x, y, heading, far, wide, half } = measure(threat);
  const [hole, arc] = { cone: [0, 2 * half], ring: [wide, 2 * Math.PI], line: [0, 0] }[threat.shape] as [
    number,
    number,
  ];
  if (threat.shape === 'ring' && hole === 0 && far <= SPACING) return [{ x, y, out: 0 }];
  const spacing = Math.max(SPACING, Math.sqrt((arc * (far ** 2 - hole ** 2)) / 2 / MOST_SPOTS));
  const found = [];
  for (let out = hole + spacing / 2; out < far; out += spacing) {
    const count = Math.max(1, Math.round((arc * out) / spacing));
    for (let spot = 0; spot < count; spot++) {
      const angle = heading + arc * ((spot + 0.5) / count - 0.5);
      found.push({ x: x + Math.cos(angle) * out, y: y + Math.sin(angle) * out, out });
    }
  }
  return found;
}
