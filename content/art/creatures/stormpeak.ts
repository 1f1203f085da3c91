// Stormpeak's monsters, facing right.
import { Pix, cycle, grid } from '../pix';
import { limb, over, zigzag } from '../strokes';
import { type Creatures, type Pose, acting, phase, stride } from './poses';
import { wing } from './wings';

const GOLEM = `
  ...w..................
  ..wvu....w............
  ..wvu...wvu........w..
  w.wvut..wvu.......wu..
  vuwvut.wvvut.....wvut.
  vuvvutwwwwwwwww9.vvut.
  .tuwwww9999999998vut..
  .ww99998877777889998..
  w998887777777777788876
  9877777777777777777006
  8777777777777777770006
  7777707777777777700066
  0777077777777777700066
  .07707777711177700066.
  .0070777717v177000666.
  ..0077771vwwu1700666..
  ..60077771uu17000666..
  ...600077711700066....
  ....66000000606661....
  .....666600066611.....`;

const GOLEM_HEAD =
  '..wwwww99.. .ww9999998. 99888888887 8kkk888kkk7 8kzwkkkkzwk 7kzzk7kkzzk 77777777700 07k9k9k9k06 .6kkkkkkk6.';
const GOLEM_FIST = '..vwwv.. .vwwvvu. vwvvvuut vvvvuuut uvuuuutt uutututs .tststs.';

function golem(pose: Pose): Pix {
  const [lean, crouch] = pose;
  const pix = new Pix(56, 50);
  const [x, y] = [28 + lean, 23 + Math.max(-1, Math.min(crouch, 1))];
  const arm = (side: number) => {
    const swing = stride(pose) * side * 2;
    const [fx, fy] = acting(
      pose,
      [x + side * 13 + swing, y + 18],
      [x + side * 10, y - 4],
      [x + 7 + side * 8, y + 19],
      [x + 4 + side * 11, y + 19],
    );
    over(pix, (layer) => limb(layer, [x + side * 9, y + 9, x + side * 14, y + 9, fx, fy], 3.8, 2.6, '60778'));
    over(pix, (layer) => layer.put(GOLEM_FIST, fx - 4, fy - 3));
  };
  for (const side of [-1, 1])
    pix.put(
      '.07706. .77006. .70066. 9987706 7770066 0006661',
      25 + side * 5,
      43 - Math.max(0, stride(pose) * side * 2),
    );
  arm(1);
  over(pix, (body) => body.put(GOLEM, x - 11, y + 1));
  over(pix, (head) => head.put(GOLEM_HEAD, x - 3, y + 3));
  if (lean < 0) over(pix, (rock) => rock.ball(x, y - 6, 8, 7, '12345').put('.wwww. wwv9v9 v..v..', x - 4, y - 13));
  arm(-1);
  return pix.outlined('k');
}

function sprite(pose: Pose): Pix {
  const [lean, crouch] = pose;
  const pix = new Pix(36, 32);
  const [x, y] = [18 + lean, 16 + crouch];
  const tail = grid('.wzzy wzzy. zzzzzy ..zzy. ..zy.. .zy... .y....');
  pix.put(Math.sin(phase(pose)) > 0.5 ? tail.flipped() : tail, x - 3, y + 5);
  pix.put('z... zz.. .zzy zzy. .zzy ..zy', x - 7, y - 11).put('...z ..zy zzy. .zzy zzy. zy..', x + 3, y - 11);
  const ramp = lean > 2 ? '0789w' : '16078';
  for (const [n, [dx, dy, r]] of (
    [
      [-6, 1, 3.6],
      [6, 1, 3.4],
      [-2, -3, 4.2],
      [3, -2, 4],
    ] as const
  ).entries())
    pix.ball(x + dx, y + dy + Math.sin(phase(pose) + n * 2) * 0.6, r, r, ramp);
  pix.ball(x + 1, y + 2, 6, 4.5, ramp.slice(0, 3));
  pix.put(lean ? 'z.....z wzz.zzw ....... .wkwkw. ..www..' : 'zz...zz wzz.zwz ....... .k...k. ..kww..', x - 2, y - 1);
  const done = pix.outlined('k');
  if (lean > 2) zigzag(done, [x + 9, y, x + 11, y - 4, x + 12, y + 2, x + 14, y - 1], 'z');
  return done.put('.z. zwz .z.', x - 1 + Math.cos(phase(pose)) * 11, y + 7 + Math.sin(phase(pose)) * 2);
}

const HARPY = `
  q..qq......
  pq.qpqqq...
  .pqqqqqpp..
  qqppppppqp.
  .ppopSpSSp.
  ppooSkSSkS.
  .pooSzSSzT.
  po.oTSSSSyz
  o...oTTnT.y
  ...Dw5ww5..
  ...CDww5D..
  ...BCD5DC..
  ....BCCCB..
  ...CCzyzCB.
  .DCCBCCBBA.
  DCB.BBABA..`;

function harpy(pose: Pose): Pix {
  const pix = new Pix(52, 42);
  const lift = acting(pose, Math.cos(phase(pose)) * 0.7, 1, -1, -0.3);
  const [x, y] = [26 + pose[0], 22 + Math.round(lift)];
  for (const side of [-1, 1])
    wing(pix, { shoulder: [x + side * 2, y + 3], side, span: 14, lift, feathers: 5, ramps: ['BC', 'Ew', 'CDD'] });
  pix.put(pose[0] > 2 ? 'yy..yy.z .xyz.xyy ..y.w..w' : '.y..y. .x..x. zyyzyy w.ww.w', x - 2, y + 9);
  return over(pix, (body) => body.put(HARPY, x - 6, y - 7)).outlined('k');
}

const GOAT_HEAD = `
  ..llml........
  .lmOjOl.jO....
  lOj..jwww5i...
  Oj.55wwwww5...
  Ojl45wwkkww5..
  iOj.45wzkwwww.
  .ii.45ppwwww5E
  ....345www5554
  .....3445kkk4.
  .......45w54..
  ........5w4...
  ........54....`;

const GOAT_ROBE = `
  ..mmMMLLK...
  .mMLMLKLKJ..
  .MKpKppwpoo.
  .qpppzpwIoo.
  .qppppzIpoo.
  qqppppppooo.
  qpzpzpzpyoyn
  pyoyoyoxoxon
  ppoppoooonnn`;

function shaman(pose: Pose): Pix {
  const [lean, crouch] = pose;
  const pix = new Pix(40, 38);
  const [x, y] = [19 + Math.sign(lean), 25 + Math.min(1, Math.max(-1, crouch))];
  for (const side of [-1, 1]) pix.put('54. 43. 43. 211', 18 + side * (2 + stride(pose) * 2), 33);
  pix.put(GOAT_ROBE, x - 6, y);
  over(pix, (head) => head.put(GOAT_HEAD, x - 7, y - 9));
  const [sx, top] = [x + 9 + stride(pose), y - acting(pose, 9, 13, 17, 12)];
  pix.columns(sx, top + 4, 16, 'j').put('l...l j.I.j jIwIi .jHi. .pj.. .w...', sx - 2, top);
  const done = pix.put('qpp5w poo44', sx - 4, Math.min(y + 3, top + 16)).outlined('k');
  if (lean > 0) done.put('....F.... .f.....f. ......... ......... F.......F ......... .f.....f.', sx - 4, top - 2);
  return done.dot(sx, top + 2, cycle(['w', 'v'], crouch));
}

export const STORMPEAK: Creatures = {
  frost_golem: golem,
  storm_sprite: sprite,
  peak_harpy: harpy,
  goat_shaman: shaman,
};
