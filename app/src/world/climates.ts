// The light and weather of each world, out of doors and under ground.
import type { AreaInfo } from '../generated/protocol.ts';

/** Specks in the air. Speeds are in pixels a second. */
export interface Weather {
  /** In a view of 100,000 pixels. */
  count: number;
  colors: number[];
  vx: number;
  vy: number;
  /** How far each sways, in pixels. */
  sway: number;
  width: number;
  height: number;
  /** They glow and fade. */
  twinkles?: boolean;
}

export interface Climate {
  /** A CSS colour that lies over all but what is lit. */
  gloom?: string;
  weather: Weather[];
  clouds?: boolean;
  lightning?: boolean;
}

const LEAVES = { count: 12, colors: [0xa9d560, 0xeeab32, 0x76b64e], vx: 16, vy: 13, sway: 9, width: 2, height: 2 };
const PETALS = { ...LEAVES, count: 7, colors: [0xf6a9c0, 0xfffbef] };
const SNOW = { count: 70, colors: [0xfffbef, 0xbbcdea], vx: -20, vy: 28, sway: 6, width: 2, height: 2 };
const RAIN = { count: 70, colors: [0xb0ecf0, 0x8ea3cc], vx: -24, vy: 260, sway: 0, width: 1, height: 6 };
const GALE = { count: 16, colors: [0xdfeaf7], vx: -150, vy: 6, sway: 3, width: 6, height: 1, twinkles: true };
const SAND = { count: 48, colors: [0xfffbef, 0x8a5635], vx: 120, vy: 10, sway: 4, width: 4, height: 1, twinkles: true };

const motes = (count: number, vy: number, ...colors: number[]): Weather => ({
  count,
  colors,
  vx: 2,
  vy,
  sway: 10,
  width: 1,
  height: 1,
  twinkles: true,
});
const FIREFLIES = { ...motes(22, -2, 0xdcee92, 0xffe070), width: 2, height: 2 };
const DUST = motes(20, 3, 0xf2dba8);

const CLIMATES: Record<string, Partial<Record<AreaInfo['kind'], Climate>>> = {
  greenwood: {
    field: { weather: [LEAVES], clouds: true },
    plaza: { gloom: '#1c1a5a70', weather: [FIREFLIES] },
    dungeon: { gloom: '#0a141888', weather: [motes(36, -5, 0x5fd3ae, 0xc08fda)] },
    arena: { gloom: '#2a103060', weather: [{ ...LEAVES, colors: [0xcf4a3e, 0xeeab32] }, FIREFLIES] },
  },
  reef: {
    field: { weather: [motes(30, -3, 0xfffbef)] },
    plaza: { gloom: '#e0602828', weather: [motes(20, -3, 0xffe070)] },
    dungeon: { gloom: '#08143880', weather: [motes(30, -12, 0xb0ecf0), { ...RAIN, count: 4, vx: 0 }] },
    arena: { gloom: '#10204860', weather: [RAIN] },
  },
  stormpeak: {
    field: { weather: [{ ...SNOW, count: 110, colors: [0xfffbef, 0x8ea3cc] }, GALE] },
    plaza: { gloom: '#1f2f6358', weather: [{ ...SNOW, vx: -6, vy: 18 }] },
    dungeon: { gloom: '#10122c70', weather: [{ ...SNOW, count: 16 }] },
    arena: { gloom: '#14143858', weather: [RAIN, GALE], lightning: true },
  },
  glassdune: {
    field: { weather: [SAND] },
    plaza: { gloom: '#58206840', weather: [{ ...SAND, count: 10, vx: 50 }] },
    dungeon: { gloom: '#1e0e1480', weather: [DUST] },
    arena: { gloom: '#3b141c50', weather: [motes(44, -14, 0xffe070, 0xf07f55)] },
  },
};

const ELSEWHERE: Record<AreaInfo['kind'], Climate> = {
  hub: { weather: [PETALS] },
  home: { weather: [] },
  plaza: { weather: [] },
  field: { weather: [], clouds: true },
  interior: { gloom: '#1e162670', weather: [DUST] },
  dungeon: { gloom: '#1e162698', weather: [DUST] },
  arena: { weather: [] },
};

export const climateOf = ({ world, kind }: AreaInfo) => CLIMATES[world ?? '']?.[kind] ?? ELSEWHERE[kind];

const FIRE = '#ffb14d';
/** Props that shine, by a word in their names. */
const GLOWS = [
  [/brazier|torch|campfire|hearth|forge|lamp|lantern|lighthouse|sun_throne/, FIRE],
  [/glow|cap_teal|moonstone|cauldron|glass_|clam|mirror/, '#5fd3ae'],
  [/crystal|storm_rod|thunder/, '#b0ecf0'],
  [/cap_violet/, '#c08fda'],
  [/house|cottage|lodge|dome|stall|stairs/, FIRE],
] as const;

export const glowOf = (prop: string) => GLOWS.find(([names]) => names.test(prop))?.[1];
