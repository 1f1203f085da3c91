// Greenwood's giant trees and toadstools, and the lanterns hung on them.
import { foliage } from '../../nature';
import { shade } from '../../palette';
import { Pix, grid, noise } from '../../pix';

/** A furrowed trunk down the middle of the picture, which flares into roots at `foot`. */
export function bole(pix: Pix, top: number, foot: number, half: number, flare: number): Pix {
  return pix.fill((x, y) => {
    const reach = half + Math.max(0, (y - top) / (foot - top)) ** 4 * flare;
    const across = (x + 0.5 - pix.w / 2) / reach;
    const ridge = (across * half) / 5 + Math.sin(y / 7 + across * 3) * 0.18 + 20;
    const toe = Math.abs((ridge % 1) - 0.5) * 6 + across ** 2 * 5;
    if (y < top || y > foot - toe || Math.abs(across) > 1) return '';
    const light = 2.3 - across * 1.2 - (ridge % 1) * 0.9 + (noise(x, y >> 2) - 0.5) * 0.7;
    return shade('ghijO', ridge % 1 < 0.17 ? light - 2 : light);
  });
}

export function giantTree(ramp: string): Pix {
  const pix = bole(new Pix(132, 132), 60, 128, 25, 22).dim(0, 70, 132, 16);
  const lobes = [
    [66, 18, 24, 14],
    [38, 28, 20, 14],
    [94, 28, 20, 14],
    [66, 36, 22, 14],
    [22, 48, 18, 13],
    [110, 48, 18, 13],
    [48, 50, 20, 13],
    [86, 50, 20, 13],
    [32, 66, 18, 10],
    [100, 66, 18, 10],
    [66, 66, 22, 11],
  ] as const;
  return foliage(pix, lobes, ramp);
}

/** Hangs a paper lantern, with its halo, on a finished picture. `paper` is three shades. */
export function hang(pix: Pix, x: number, y: number, paper: string, frame: number): Pix {
  const lantern = grid('..g.. .ggg. bcccb bcwcb bcwcb abcba .aba.').swapped('abcw', paper + (frame % 2 ? 'w' : 'z'));
  const halo = 7 + (frame % 2);
  pix.oval(x + 0.5, y + 4.5, halo, halo, (i, j) => (pix.get(i, j) ? '' : '~'));
  return pix.put(lantern.padded(1).outlined('g'), x - 3, y - 1);
}

/** A spotted cap with gills below it. `ramp` is five shades. */
export function cap(pix: Pix, y: number, rx: number, ry: number, ramp: string): Pix {
  const mid = pix.w / 2;
  pix.oval(mid, y + 1, rx - 1, ry / 3.2, (x) => (x % 3 ? 'L' : 'J'));
  const top = new Pix(pix.w, y).ball(mid, y - 3, rx, ry, ramp);
  for (const [dx, dy, size] of [
    [-0.55, 0.35, 1],
    [-0.15, 0.72, 0.9],
    [0.15, 0.25, 1.2],
    [0.5, 0.58, 0.8],
    [0.75, 0.15, 0.6],
  ] as const)
    top.ball(mid + dx * rx, y - 3 - dy * ry, (size * rx) / 7, (size * rx) / 10, 'Lmww');
  return pix.put(top, 0, 0);
}

export function toadstoolHouse(ramp: string): Pix {
  const pix = new Pix(80, 76).ball(40, 58, 27, 30, 'KLmmmw').rect(0, 72, 80, 4, '.').dim(0, 36, 80, 12);
  pix.oval(40, 59, 10, 9, 'h').rect(30, 59, 20, 13, 'h');
  const planks = (x: number) => 'cddb'.charAt(x % 4);
  pix.oval(40, 59, 8, 7, planks).rect(32, 59, 16, 13, planks).put('z x', 45, 63).rows(29, 71, 22, '543');
  for (const x of [22, 58]) pix.oval(x, 56, 5, 5, 'h').ball(x, 56, 4, 4, 'yzz').rect(x, 52, 1, 8, 'i').rect(x - 4, 56, 8, 1, 'i');
  cap(pix.block(56, 3, 7, 16, '234').rows(55, 2, 9, '52'), 38, 38, 32, ramp);
  const weeds = [
    [17, 69, 5, 3],
    [63, 69, 5, 3],
  ] as const;
  return foliage(pix, weeds, 'abcdef').outlined('k').shadow(42, 71, 33, 5);
}
