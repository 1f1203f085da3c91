// Poses the heroes with shared arms and legs.
import { type Facing, HEROES, type Hero } from './heroes';
import { Pix, cycle, grid, times } from './pix';
import type { Sheet } from './sheet';

interface Pose {
  /** The upper body's shift, towards the facing and down. */
  lean: number;
  bob: number;
  /** -1 to 1: which foot leads. */
  stride: number;
  arm?: 'raised' | 'out';
}

const POSES: Record<string, Pose[]> = {
  idle: times(2, (bob) => ({ lean: 0, bob, stride: 0 })),
  walk: [1, 0, -1, 0].map((stride) => ({ lean: 0, bob: stride ? 0 : -1, stride })),
  attack: [
    { lean: -1, bob: 0, stride: 0, arm: 'raised' },
    { lean: 2, bob: 1, stride: 1, arm: 'out' },
    { lean: 1, bob: 0, stride: 1, arm: 'out' },
  ],
};

function posed(hero: Hero, facing: Facing, { lean, bob, stride, arm }: Pose): Pix {
  const pix = new Pix(24, 28);
  const limb = (rows: string) => grid(rows).swapped('abctuv', hero.arm + hero.leg);
  const side = facing === 'side';
  if (side) {
    if (stride === 0) pix.put(limb('ttt. ttt. uuv. uuuv'), 10, 23);
    else {
      const [back, front] = [limb('..tt .tt. uuv. .uv.'), limb('tt... .tt.. .uuvu ..uuv')];
      pix.put(stride > 0 ? back.dim(0, 0, 4, 4) : back, 7, 23).put(stride > 0 ? front : front.dim(0, 0, 5, 4), 12, 23);
    }
  } else for (const foot of [-1, 1]) pix.put(limb('ttt ttt uuv uvv'), foot < 0 ? 8 : 13, stride === foot ? 21 : 23);

  const x = 12 + (side ? lean : 0);
  const y = 18 + bob + (side || bob ? 0 : Math.min(lean, 0) * (facing === 'down' ? 1 : -1));
  const [head, body] = [grid(hero.head[facing]), grid(hero.body[facing])];
  const hanging = limb('ab ab cc cc');
  if (!side) {
    pix.put(hanging, x - 6, y + 1 + (arm ? -1 : stride));
    if (!arm) pix.put(hanging, x + 4, y + 1 - stride);
  }
  pix.put(body, x - Math.ceil(body.w / 2), y).put(head, x - head.w / 2, y - head.h);
  if (arm === 'raised') pix.put(limb('cc cc ab ab ab'), side ? x - 5 : x + 5, y - 3);
  else if (arm === 'out' && side) pix.put(limb('aaaacc bbbbcc'), x, y + 1);
  else if (arm === 'out')
    pix.put(
      limb(facing === 'down' ? '..ab .abb ccb. cc..' : 'cc cc ab ab ab ab'),
      facing === 'down' ? x + 2 : x + 5,
      facing === 'down' ? y + 2 : y - 4,
    );
  else if (side)
    pix.put(
      limb(cycle(['ab.. bab. .bcc ..cc', '.ab .ab .cc .cc', '..ab .abb cc.. cc..'], stride + 1)),
      x - 2 - Math.max(0, stride),
      y + 1,
    );
  return pix.outlined('k');
}

/** Flat on the ground, with eyes shut. */
function fallen(hero: Hero, facing: Facing): Pix {
  const pix = posed(hero, facing, { lean: 0, bob: 0, stride: 0 });
  const shut = new Pix(pix.w, pix.h).put(pix, 0, 0);
  const head = grid(hero.head[facing]);
  shut.rect(12 - head.w / 2, 18 - head.h, head.w, head.h, (x, y) => {
    const at = (dx: number, dy: number) => head.get(x - 12 + head.w / 2 + dx, y - 18 + head.h + dy);
    if (at(0, 1) === 'k' && 'kw'.includes(at(0, 0))) return 'T';
    return at(x < 12 ? 1 : -1, 0) === 'k' && at(x < 12 ? 1 : -1, 1) !== 'k' ? 'k' : '';
  });
  return shut.turned();
}

/** Curled up, in a square so that it turns about its middle. */
function tucked(hero: Hero, facing: Facing): Pix {
  const [head, body] = [grid(hero.head[facing]), grid(hero.body[facing])];
  const limb = (rows: string) => grid(rows).swapped('abctuv', hero.arm + hero.leg);
  const side = facing === 'side';
  const pix = new Pix(24, 24).ball(side ? 10 : 12, 14, 6.5, 5.5, 'PQQR');
  pix
    .put(body, (side ? 10 : 12) - Math.ceil(body.w / 2), 19 - body.h)
    .put(head, (side ? 13 : 12) - head.w / 2, 16 - head.h);
  if (side) return pix.put(limb('aab..... .abbcc.. ..ttccuu ...ttuuv'), 9, 15);
  return pix.put(limb('ab..........ab cc.tt....tt.cc ..uuuv..uuuv.. ..uuuv..uuuv.. ...vv....vv...'), 5, 16);
}

/** A somersault towards the facing. Seen from the front or behind, its middle frame shows the other side. */
function roll(hero: Hero, facing: Facing): Pix[] {
  const ball = tucked(hero, facing);
  const upended = (pix: Pix) => pix.turned().turned();
  const squat = new Pix(24, 24).put(ball, 0, 1);
  const frames =
    facing === 'side'
      ? [upended(ball).turned(), upended(ball), ball.turned()]
      : [squat, upended(tucked(hero, facing === 'down' ? 'up' : 'down')), ball];
  return frames.map((pix, n) =>
    new Pix(24, 28).put(pix, 0, cycle(facing === 'side' ? [6, 4, 6] : [5, 4, 4], n)).outlined('k'),
  );
}

export function addHeroes(sheet: Sheet): void {
  for (const [key, hero] of Object.entries(HEROES)) {
    for (const facing of ['down', 'up', 'side'] as const) {
      for (const [action, poses] of Object.entries(POSES))
        sheet.animate(
          `hero/${key}/${action}/${facing}`,
          poses.map((pose) => posed(hero, facing, pose)),
        );
      sheet.animate(`hero/${key}/dodge/${facing}`, roll(hero, facing));
      sheet.animate(`hero/${key}/fall/${facing}`, [fallen(hero, facing)], 8);
    }
    sheet.add(`hero/${key}/fall/0`, fallen(hero, 'down'), 8);
  }
}
