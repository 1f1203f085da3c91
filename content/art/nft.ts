// The picture that a wallet shows: an item's icon in a gilt frame, against rays of light.
import { shade } from "./palette";
import { Pix, grid } from "./pix";

const BACKDROPS: [RegExp, string][] = [
  [/^training_/, "k1234"],
  [/^(moonlit_|wisp_|slime_|selda)/, "kABCD"],
  [/^(thorn_|boar_|collection)/, "knopq"],
  [/^(oakheart_|deed|healing_)/, "krstu"],
];

export function nftImage(key: string, icon: Pix): Pix {
  const ramp = BACKDROPS.find(([keys]) => keys.test(key))?.[1] ?? "kaGHI";
  const pix = new Pix(64, 64).fill((x, y) => {
    const ray = Math.floor((Math.atan2(y - 31.5, x - 31.5) / Math.PI) * 12 + 12.5) % 2;
    return shade(ramp, 4.2 - Math.hypot(x - 31.5, y - 31.5) / 11 + ray * 0.55 + ((x + y) % 2) * 0.2);
  });
  const large = icon.scaled(3);
  pix.rect(9, 10, 48, 48, (x, y) => (large.get(x - 9, y - 10) ? ramp.charAt(1) : "")).put(large, 8, 8);
  pix.fill((x, y) => (x + y < 63 ? "kzxk" : "kyhk").charAt(Math.min(x, y, 63 - x, 63 - y)));
  let corner = grid("kkkkkkkk kwzzzzyk kzqpykkk kzpoxk.. kzyxxk.. kzkkk... kyk..... kkk.....");
  for (const [x, y] of [[0, 0], [0, 56], [56, 56], [56, 0]] as const) {
    pix.put(corner, x, y);
    corner = corner.turned();
  }
  for (const [x, y] of [[8, 13], [52, 46], [49, 7], [13, 54]] as const) if (!large.get(x - 7, y - 7)) pix.put(".z. zwz .z.", x, y);
  return pix.scaled(8);
}
