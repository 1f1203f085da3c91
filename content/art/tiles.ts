// The tiles of the hub, the homes and Greenwood's field. Maps store tiles by position, so new ones go at the end.
import { Pix, cycle, grid, noise, times } from './pix';
import {
  WATER_FRAMES,
  bricks,
  cliff,
  cobbles,
  dirt,
  flagstones,
  grass,
  meadow,
  plateau,
  shadeGrass,
  thicket,
  water,
} from './terrain';
import { blank, cut, scatter, terrainRow, type Runs } from './tileset';

function bridge(): Pix {
  const pix = new Pix(48, 48).rect(2, 44, 44, 4, '_');
  for (let x = 0; x < 48; x += 4)
    pix.columns(x, 10, 30, x % 16 === 4 ? 'ljji' : 'lOOi').dot(x + 1, 18 + ((x * 5) % 16), 'i');
  pix.dim(0, 10, 48, 4).rows(0, 4, 48, 'gljh').rows(0, 36, 48, 'gljhgihg');
  for (const x of [0, 21, 43])
    for (const y of [0, 32])
      pix.put(
        `
        .ggg.
        gmllg
        gljig
        gjiig
        gjihg
        gjihg
        gjihg
        gjihg
        gjihg
        gjihg
        gjihg
        ghhhg
        .ggg.`,
        x,
        y,
      );
  return pix;
}

/** The stream on top of a cliff, as wide as its fall. */
function river(frame: number): Pix {
  const pix = new Pix(48, 16).fill((x, y) => {
    const bank = Math.min(x, 47 - x) + cycle([0, 0, 1, 0], y >> 1);
    return bank < 3 ? '' : 'ecivuut'.charAt(Math.min(bank - 3, 6));
  });
  return pix.fill((x, y) =>
    pix.get(x, y) === 't' && x % 3 === 0 && (y - frame * 4 + 16 + Math.floor(noise(x, 1) * 16)) % 16 < 3 ? 'u' : '',
  );
}

function waterfall(frame: number): Pix {
  const pix = new Pix(48, 48).rect(6, 0, 36, 42, (x, y) => {
    const fall = (y - frame * 4 + 16 + Math.floor(noise(x >> 1, 0) * 16)) % 16;
    return x < 8 || x > 39
      ? 'u'
      : y < 3 + (x % 3)
        ? y < 2
          ? 'v'
          : 'w'
        : fall < 2
          ? 'w'
          : fall < 5
            ? 'v'
            : fall < 11
              ? 'u'
              : 't';
  });
  for (let n = 0; n < 7; n++) pix.ball(6 + n * 6, 42, 5, 4 + ((n + frame) % 3), 'uvww');
  return pix;
}

/** A compass rose for the middle of the plaza, seven tiles across. */
function mosaic(): Pix {
  return new Pix(112, 112).fill((x, y) => {
    const [dx, dy] = [x - 55.5, y - 55.5];
    const [r, turn] = [Math.hypot(dx, dy), Math.atan2(dy, dx) / Math.PI / 2 + 1];
    const joint = (count: number) => (((turn * count) % 1) / count) * r * 2 * Math.PI < 1;
    if (r > 55) return '';
    if (r > 54 || (r > 48 && r < 49) || (r > 42 && r < 43)) return 'J';
    if (r > 49) return joint(32) ? 'K' : r > 53 ? 'm' : 'M';
    if (r > 43) return joint(48) ? 'J' : Math.floor(turn * 48) % 2 ? 'T' : 'm';
    if (r < 12) return r > 11 ? 'J' : r > 9 ? 'm' : 'l';
    const [far, near] = [Math.max(Math.abs(dx), Math.abs(dy)), Math.min(Math.abs(dx), Math.abs(dy))];
    const lit = (turn * 8) % 2 < 1;
    const point = (43 - far) * 0.27 - near;
    if (point > 0) return point < 1 ? 'J' : lit ? 'm' : 'O';
    const minor = (50 - far - near) * 0.24 - (far - near);
    if (minor > 0) return minor < 1.2 ? 'J' : lit ? 'U' : 'T';
    const stone = Math.floor(r / 6) % 2 ? '4' : 'M';
    return r % 6 < 1 || joint(Math.floor(r / 6) * 8) ? 'K' : stone;
  });
}

/** Three more shapes for each straight edge of a dirt path: north, west, east and south. */
function verges(): Pix[] {
  return [12, 10, 5, 3].flatMap((corners) => times(3, (n) => dirt(corners, (corners + n + 1) % 5)));
}

export function plotBorder(): Pix {
  const pix = new Pix(48, 48);
  const string = (x: number, y: number) => ((x + y) % 4 < 3 ? 'm' : '');
  for (const n of [2, 45])
    pix
      .rect(2, n + 1, 44, 1, '_')
      .rect(2, n, 44, 1, string)
      .rect(n, 2, 1, 44, string);
  for (const x of [1, 44]) for (const y of [0, 42]) pix.put('lmi pqo jlh jih ghg ___', x, y);
  return pix;
}

export function boards(variant: number): Pix {
  const pix = blank();
  for (let n = 0; n < 4; n++) {
    pix.rows(0, n * 4, 16, n % 2 ? 'Ojji' : 'jjji');
    if ((n + variant) % 2) pix.rect((n * 5 + variant * 3) % 15, n * 4, 1, 3, 'i');
    else pix.rect(noise(n, variant) * 10, n * 4 + 1, 4, 1, 'O');
  }
  return pix;
}

/** A plain bay, a bay with a post and a bay with a window, two tiles high. */
function wall(): Pix {
  const pix = new Pix(48, 32).fill('m').rows(0, 0, 48, 'ihgLM').rows(0, 21, 48, 'ljh');
  for (let x = 0; x < 48; x += 4) pix.columns(x, 24, 6, 'jiih');
  pix.rows(0, 30, 48, 'hg').columns(22, 2, 29, 'jihgM').block(33, 6, 14, 14, 'ghi').rows(35, 8, 10, 'uuuvvvvfee');
  return pix.rect(39, 8, 1, 10, 'h').rect(35, 12, 10, 1, 'h').rows(32, 19, 16, 'lh');
}

/** The tops of a room's walls, seen from above, round a dark middle. */
export function wallTops(): Pix {
  return new Pix(48, 48)
    .fill('k')
    .block(9, 9, 30, 30, 'ghj')
    .block(11, 11, 26, 26, 'jih')
    .rect(15, 15, 18, 18, 'g')
    .rect(16, 16, 16, 16, 'k');
}

function rug(): Pix {
  return new Pix(48, 48).fill((x, y) => {
    const edge = Math.min(x, y, 47 - x, 47 - y);
    if (edge < 2) return (x < 2 || x > 45) && y % 2 && y > 1 && y < 46 ? 'm' : '';
    if (edge < 10) return edge === 6 && (x + y) % 4 < 2 ? 'm' : 'nyxnnnxy'.charAt(edge - 2);
    return 'yypoonoo'.charAt(Math.abs((x % 16) - 7.5) + Math.abs((y % 16) - 7.5) - 1) || 'o';
  });
}

export function tiles(): Runs {
  const flower = grid('.w. wyw .w. .cd');
  return {
    shade: terrainRow(shadeGrass),
    dirt: terrainRow(dirt),
    cobbles: terrainRow(cobbles),
    bricks: terrainRow(bricks),
    flagstones: terrainRow(flagstones),
    cliff: terrainRow(cliff),
    plateau: terrainRow(plateau),
    water: times(WATER_FRAMES, (frame) => terrainRow((corners, variant) => water(corners, variant, frame))).flat(),
    grass: times(8, grass),
    flowers: times(8, (n) => scatter(flower.swapped('wy', cycle(['wy', 'zx', 'Ep', 'vt'], n)), 2 + (n >> 2), n)),
    tufts: times(2, (n) => scatter('..f.. e.e.f d.dee cdcdc', 2 + n, n)),
    pebbles: times(2, (n) => scatter('.ML. LKKJ _JJ_', 1 + n, n + 3)),
    leaves: times(2, (n) => scatter(n ? 'yx .i' : '.fe ec.', 3, n)),
    toadstools: [scatter('.pq. pwpo .mL. .cc.', 2, 1), scatter('.vI. IIHH .5.. .cc.', 2, 2)],
    lilies: [scatter('.eee. ee.ed deddd .sss.', 2, 0), scatter('..E.. eEwEe deEdd .sss.', 1, 1)],
    crops: ['.fe.e. efFfed deffdc .cddc.', '..cd.. .qyyq. qyqqpp .pppo.'].map((plant) =>
      blank().rows(0, 0, 16, 'jiiiiihhjiiiiihh').put(plant, 1, 1).put(plant, 9, 1).put(plant, 1, 9).put(plant, 9, 9),
    ),
    bridge: cut(bridge()),
    plot: cut(plotBorder()),
    boards: times(3, boards),
    wall: cut(wall()),
    wallTops: cut(wallTops()),
    rug: cut(rug()),
    wallShadow: [blank().rect(0, 0, 16, 4, '_')],
    doormat: cut(
      new Pix(32, 16).block(2, 2, 28, 13, 'bcd').block(4, 4, 24, 9, 'dcb').put('mmmmmm .mmmm. ..mm..', 13, 7),
    ),
    waterfall: times(WATER_FRAMES, waterfall).flatMap(cut),
    solid: [blank().fill((x, y) => (x === y || x + y === 15 ? 'p' : '_'))],
    meadow: times(16, (corners) => meadow(corners, corners)),
    verges: verges(),
    mosaic: cut(mosaic()),
    river: times(WATER_FRAMES, river).flatMap(cut),
    thicket: terrainRow(thicket),
  };
}
