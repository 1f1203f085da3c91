// The inside of the Vault, for the duel's stage and the pictures of share pages, and the letters of those pictures.
import { darker, shade } from './palette';
import { Pix, cycle, grid, noise } from './pix';

const DOOR = { x: 120, y: 60, size: 60 };
const FLOOR = 92;
const TORCHES = [74, 166];

/** Five pixels by seven, as rows of bits. */
const LETTERS: Record<string, string> = {
  "'": '04 04 08 00 00 00 00', '+': '00 04 04 1f 04 04 00', '-': '00 00 00 1f 00 00 00', '.': '00 00 00 00 00 0c 0c',
  0: '0e 1b 1b 1b 1b 1b 0e', 1: '06 0e 06 06 06 06 0f', 2: '1e 03 03 0e 18 18 1f', 3: '1e 03 03 0e 03 03 1e',
  4: '1b 1b 1b 1f 03 03 03', 5: '1f 18 1e 03 03 03 1e', 6: '0e 18 1e 1b 1b 1b 0e', 7: '1f 03 03 06 0c 0c 0c',
  8: '0e 1b 1b 0e 1b 1b 0e', 9: '0e 1b 1b 1b 0f 03 0e', A: '0e 1b 1b 1f 1b 1b 1b', B: '1e 1b 1b 1e 1b 1b 1e',
  C: '0f 18 18 18 18 18 0f', D: '1e 1b 1b 1b 1b 1b 1e', E: '1f 18 18 1e 18 18 1f', F: '1f 18 18 1e 18 18 18',
  G: '0f 18 18 1b 1b 1b 0f', H: '1b 1b 1b 1f 1b 1b 1b', I: '1e 0c 0c 0c 0c 0c 1e', J: '03 03 03 03 1b 1b 0e',
  K: '19 1b 1e 1c 1e 1b 19', L: '18 18 18 18 18 18 1f', M: '11 1b 1f 15 11 11 11', N: '19 19 1d 1f 1b 19 19',
  O: '0e 1b 1b 1b 1b 1b 0e', P: '1e 1b 1b 1e 18 18 18', Q: '0e 1b 1b 1b 1b 1e 0b', R: '1e 1b 1b 1e 1b 1b 1b',
  S: '0f 18 1c 0e 07 03 1e', T: '1f 0c 0c 0c 0c 0c 0c', U: '1b 1b 1b 1b 1b 1b 0e', V: '1b 1b 1b 1b 1b 0e 04',
  W: '11 11 11 15 1f 1b 11', X: '1b 1b 0e 04 0e 1b 1b', Y: '1b 1b 1b 0e 0c 0c 0c', Z: '1f 03 06 0c 18 18 1f',
};

/** A cell six pixels wide for each character from the space to Z. */
function letters(): Pix {
  return new Pix(59 * 6, 7).fill((x, y) => {
    const rows = LETTERS[String.fromCharCode(32 + Math.floor(x / 6))]?.split(' ') ?? ['0'];
    return parseInt(cycle(rows, y), 16) & (16 >> x % 6) ? 'w' : '';
  });
}

/** Paints a disc by each pixel's distance from the centre, its turn in twelfths, and how much it faces the light. */
function disc(size: number, paint: (radius: number, hour: number, light: number) => string): Pix {
  return new Pix(size, size).fill((x, y) => {
    const [dx, dy] = [x + 0.5 - size / 2, y + 0.5 - size / 2];
    const radius = Math.hypot(dx, dy);
    return radius > size / 2 ? '' : paint(radius, (Math.atan2(dy, dx) / Math.PI + 1) * 6, -(dx + dy) / (radius * 1.41));
  });
}

function door(): Pix {
  const pix = disc(DOOR.size, (radius, hour, light) => {
    if (radius > 29) return 'k';
    if (radius > 27.5) return shade('12345', 2 + light * 1.8);
    if (radius > 22) return radius > 23.6 && radius < 26 && Math.abs((hour % 1) - 0.5) < 0.1 ? '5' : shade('123', 1.2 + light * 0.7);
    if (radius > 21) return 'k';
    if (radius > 18.5) return shade('hxyz', 1.9 + light * 1.3);
    return radius > 17.5 ? 'k' : shade('A123', 1.9 - (light * radius) / 22);
  });
  const lock = grid(`
    ..zzzzy..
    .zzyyyyx.
    zzykkkyxx
    zyykkkyxx
    zyykkkyxh
    yyyykyyxh
    .yyykyxh.
    .yykkkxh.
    .yyyyxxh.
    ..xxxhh..`).padded(1).outlined('k');
  return pix.rows(13, 28, 34, 'k431k').put(lock, 17, 24).put(lock, 32, 24);
}

/** What lies behind the door. */
function hoard(): Pix {
  const pix = disc(DOOR.size, (radius, hour) => (radius > 29 ? 'k' : shade('ghixyzw', 6.2 - radius / 6 + (Math.floor(hour * 2) % 2) * 0.7)));
  return pix.fill((x, y) => {
    const heap = 33 + Math.abs(x - 30) * 0.45 + Math.sin(x / 2.5) * 1.2;
    if (y < heap || 'k'.includes(pix.get(x, y))) return '';
    return y < heap + 1 ? 'h' : noise(x >> 1, y, 7) > 0.93 ? 'w' : shade('hxyz', 3.1 - (y - heap) / 14 - noise(x >> 1, y, 3) * 1.3);
  });
}

function chamber(): Pix {
  const glow = (x: number, y: number) => Math.max(...TORCHES.map((torch) => 1 - Math.hypot(x - torch, (y - 40) * 0.9) / 62), 0);
  const pix = new Pix(240, 126).fill((x, y) => {
    const dither = ((x + y) % 2) * 0.12;
    if (y < FLOOR) {
      const [course, along] = [Math.floor(y / 8), x + (Math.floor(y / 8) % 2) * 8];
      const stone = shade('kA12J', 1 + glow(x, y) * 2.7 + noise((along >> 4) % 15, course) * 0.6 - Math.max(0, 26 - y) / 22 + dither);
      return y % 8 === 7 || along % 16 === 0 ? darker(darker(stone)) : stone;
    }
    const depth = y - FLOOR;
    const row = [0, 4, 9, 16, 25].findLastIndex((start) => depth >= start);
    const column = Math.floor((x - DOOR.x) / (12 + depth * 0.55));
    return shade('kA123', 3 - ((row + column) & 1) * 0.8 - Math.abs(x - DOOR.x) / 110 - depth / 17 + dither);
  });
  pix.rows(0, FLOOR - 5, 240, 'k211k');
  const arch = disc(DOOR.size + 14, (radius, hour, light) =>
    radius > 36 || (hour * 1.5) % 1 < 0.09 ? 'k' : shade('1JKLM', 1.8 + light * 1.2 + (radius > 34.5 ? 0.6 : 0)),
  );
  pix.rect(DOOR.x - 37, DOOR.y - 37, arch.w, FLOOR - DOOR.y + 37, (x, y) => arch.get(x - DOOR.x + 37, y - DOOR.y + 37));
  pix.put(door(), DOOR.x - DOOR.size / 2, DOOR.y - DOOR.size / 2).rows(DOOR.x - 26, FLOOR - 3, 52, 'kMKJk');
  const torch = grid('...q... ..qq... ..qyq.. .qyzq.q .qzwyq. .yzwzy. 4444332 .32221. ..ih... ..ih... ..ih... ..21...').padded(1).outlined();
  for (const x of TORCHES) pix.put(torch, x - 4, 30);
  return pix;
}

export const vaultPictures = (): Record<string, Pix> => ({ chamber: chamber(), door: door(), hoard: hoard(), letters: letters() });
