// The one palette. A colour is a character, so that a pixel grid reads as a picture.

/** RRGGBB or RRGGBBAA. Shadows lean to violet and lights to yellow. */
const HEX: Record<string, string> = {
  k: '1e1626', w: 'fffbef', _: '1a183848', '~': 'ffe9a040',
  1: '3a3550', 2: '5b5872', 3: '85839a', 4: 'b2b0bd', 5: 'dedbdc',
  a: '16302f', b: '1f4d3a', c: '2f7040', d: '4b9044', N: '5da148', e: '76b64e', f: 'a9d560', F: 'dcee92',
  g: '3b2429', h: '5f3a2e', i: '8a5635', j: 'b57d47', O: 'c8985c', l: 'd9ae6e', m: 'f2dba8',
  n: '5c1f33', o: '962f3a', p: 'cf4a3e', q: 'f07f55',
  x: 'b9701f', y: 'eeab32', z: 'ffe070',
  r: '1f2f63', s: '28559a', t: '3584c4', u: '5ab7dd', v: 'b0ecf0',
  A: '35234f', B: '583a80', C: '8659b0', D: 'c08fda', E: 'f6a9c0',
  G: '1c5f63', H: '2c9488', I: '5fd3ae',
  J: '776a66', K: 'a39585', L: 'bcae98', M: 'cdc0a7',
  U: '9c5f45', T: 'dd9670', S: 'f8cba0',
  6: '4a5680', 0: '66779f', 7: '8ea3cc', 8: 'bbcdea', 9: 'dfeaf7',
  V: 'e0ae5c', W: 'eec878',
  '+': 'faeecd', '=': 'e6cf9f', '^': '86e8d8', '%': '45c8c8', '#': '2fa3c0',
  '≈': '2f86d0a0',
  P: '284888', Q: '3870c0', R: '68a0e8',
  X: 'a86020', Y: 'e09830', Z: 'f8d060',
};

/** Ramps run from dark to light. */
export const RAMP = {
  leaf: 'abcdNe', bright: 'bcdefF', red: 'nopqS',
  blue: 'rstuv', violet: 'ABCDE', teal: 'aGHIv', blossom: 'BCDEEw', amber: 'hixyzF',
} as const;

/** The app swaps these for the player's colours, so only the heroes sheet may use them. */
export const PRIMARY = 'PQR';
export const ACCENT = 'XYZ';

const BYTES = new Map(
  Object.entries(HEX).map(([colour, hex]) => [colour, [...Buffer.from(hex.padEnd(8, 'f'), 'hex')]]),
);

export function rgba(colour: string): readonly number[] {
  const bytes = BYTES.get(colour);
  if (bytes === undefined) throw new Error(`"${colour}" is not in the palette`);
  return bytes;
}

/** The ramp's shade at an index, held within its ends. */
export function shade(ramp: string, index: number): string {
  return ramp.charAt(Math.max(0, Math.min(ramp.length - 1, Math.round(index))));
}

const DARKENING = [
  'k12345w', 'kabcdNefF', 'kghijOlm', 'knopq',
  'hxyz', 'krstuv', 'kABCDE', 'aGHI', '1JKLM', 'hUTS', 'PQR', 'XYZ', '160789', 'OVW', 'l=+', 's#%^',
];

/** One step darker. The reserved ramps stop at their own darkest shade. */
export function darker(colour: string): string {
  const ramp = DARKENING.find((steps) => steps.indexOf(colour) > 0);
  return ramp?.charAt(ramp.indexOf(colour) - 1) ?? colour;
}
