// The picture that a wallet shows: an item's icon on a medallion, in a gilt frame.
import { darker, shade } from './palette';
import { Pix, grid } from './pix';

const BACKDROPS: [RegExp, string][] = [
  [/^training_/, 'k1234'],
  [/^(moonlit_|wisp_|slime_|selda)/, 'kABCD'],
  [/^(thorn_|boar_|collection)/, 'knopq'],
  [/^(oakheart_|deed|healing_)/, 'krstu'],
  [/^(copper_|coral_|anchor_|crab_|reef_|greater_|grilled_|leech_|fury_|thunder_|pet_fox|skin_corsair)/, 'krstu'],
  [/^(scroll_|sun|obelisk_|hourglass_|glacier_|frost_|ice_|gale_|oasis_|worm_|pet_(owl|wisp)|skin_sun)/, 'kABCD'],
  [/^(storm_|tide_|scorpion_|emperor_|silver_|roc_|eel_|tomb_|pet_turtle|skin_(leaf|storm))/, 'knopq'],
];

export function nftImage(key: string, icon: Pix): Pix {
  const ramp = BACKDROPS.find(([keys]) => keys.test(key))?.[1] ?? 'kaGHI';
  const pix = new Pix(64, 64).fill((x, y) => {
    const r = Math.hypot(x - 31.5, y - 31.5);
    if (r < 26) return r > 25 ? 'x' : shade(ramp, 4.3 - r / 14 + ((x + y) % 2) * 0.14);
    if (r < 28) return r < 27 ? (x + y < 64 ? 'z' : 'y') : 'k';
    return shade(ramp, 1 + (Math.floor((Math.atan2(y - 31.5, x - 31.5) / Math.PI) * 12 + 12.5) % 2));
  });
  pix.fill((x, y) => (x + y < 63 ? 'kzxk' : 'kyhk').charAt(Math.min(x, y, 63 - x, 63 - y)));
  let corner = grid(`
    kkkkkkkk
    kwzzzzyk
    kzqpykkk
    kzpoxk..
    kzyxxk..
    kzkkk...
    kyk.....
    kkk.....`);
  for (const [x, y] of [
    [0, 0],
    [0, 56],
    [56, 56],
    [56, 0],
  ] as const) {
    pix.put(corner, x, y);
    corner = corner.turned();
  }
  const [picture, large] = [pix.scaled(8), icon.scaled(20)];
  picture.rect(104, 108, 320, 320, (x, y) => (large.get(x - 104, y - 108) ? darker(picture.get(x, y)) : ''));
  return picture.put(large, 96, 96);
}
