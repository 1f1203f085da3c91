// The sprite sheets, and recolouring their frames in a player's two colours.
import { downloadJson } from '../net/content.ts';
import type { Point } from '../sim/engine.ts';

type Rgb = number[];

export interface Frame {
  frame: Point & { w: number; h: number };
  /** As parts of the frame's size. */
  pivot: Point;
}

export interface Sheet<Image = HTMLImageElement> {
  image: Image;
  frames: Record<string, Frame>;
}

export interface Colors {
  primaryColor: string;
  accentColor: string;
}

const SHADOW = [30, 22, 62];
const LIGHT = [255, 248, 220];
const SHADING = 0.32;
/** Browsers that resist fingerprinting read a canvas back slightly wrong. */
const TOLERANCE = 2;

export const spriteUrl = (name: string) => `/content/sprites/${name}`;

/** Set before the first screen is drawn. */
export let sheets: { atlas: Sheet; heroes: Sheet };
let ramps: { primary: Rgb[]; accent: Rgb[] };
const animations = new Map<string, string[]>();
const worldSheets = new Map<string, Sheet>();

export function loadImage(url: string) {
  return new Promise<HTMLImageElement>((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error(`The picture ${url} did not load.`));
    image.src = url;
  });
}

async function loadSheet(name: string) {
  const [image, json] = await Promise.all([
    loadImage(spriteUrl(`${name}.png`)),
    downloadJson<{ frames: Sheet['frames']; meta: { ramps: typeof ramps } }>(spriteUrl(`${name}.json`)),
  ]);
  for (const frame of Object.keys(json.frames)) {
    const [, animation = frame, number = '0'] = /^(.+)\/(\d+)$/.exec(frame) ?? [];
    const frames = animations.get(animation) ?? [];
    frames[Number(number)] = frame;
    animations.set(animation, frames);
  }
  return { image, ...json };
}

export async function loadSheets() {
  const [atlas, heroes] = await Promise.all([loadSheet('atlas'), loadSheet('heroes')]);
  sheets = { atlas, heroes };
  ramps = heroes.meta.ramps;
}

export async function loadWorldSheet(world: string) {
  const sheet = worldSheets.get(world) ?? (await loadSheet(`worlds/${world}`));
  worldSheets.set(world, sheet);
  return sheet;
}

/** The frames `NAME/0`, `NAME/1`…, or the lone frame `NAME`. */
export const framesOf = (animation: string) => animations.get(animation) ?? [];

/** The frame to show at `step` of a loop. */
export function looped(animation: string, step: number) {
  const frames = framesOf(animation);
  return frames[Math.floor(step) % frames.length] ?? animation;
}

/** The frame to show `part` of the way through a single run. */
export const once = (animation: string, part: number) =>
  looped(animation, Math.min(Math.max(part, 0), 0.999) * framesOf(animation).length);

function shades(color: string): Rgb[] {
  const base = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  const towards = (other: Rgb) => base.map((value, channel) => value + ((other[channel] ?? 0) - value) * SHADING);
  return [towards(SHADOW), base, towards(LIGHT)];
}

/** A sheet of the `heroes` frames whose names start with `prefix`, in these colours. */
export function recolor(prefix: string, { primaryColor, accentColor }: Colors): Sheet<HTMLCanvasElement> {
  const chosen = Object.entries(sheets.heroes.frames).filter(([name]) => name.startsWith(prefix));
  const image = document.createElement('canvas');
  image.width = chosen.reduce((width, [, { frame }]) => width + frame.w + 2, 1);
  image.height = Math.max(1, ...chosen.map(([, { frame }]) => frame.h));
  const context = image.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('This browser cannot draw on a canvas.');

  const frames: Sheet['frames'] = {};
  let x = 1;
  for (const [name, { frame, pivot }] of chosen) {
    context.drawImage(sheets.heroes.image, frame.x, frame.y, frame.w, frame.h, x, 0, frame.w, frame.h);
    frames[name] = { frame: { ...frame, x, y: 0 }, pivot };
    x += frame.w + 2;
  }

  const reserved = [...ramps.primary, ...ramps.accent];
  const wanted = [...shades(primaryColor), ...shades(accentColor)];
  const pixels = context.getImageData(0, 0, image.width, image.height);
  for (let at = 0; at < pixels.data.length; at += 4) {
    if (!pixels.data[at + 3]) continue;
    const shade =
      wanted[
        reserved.findIndex((rgb) =>
          rgb.every((value, channel) => Math.abs(value - (pixels.data[at + channel] ?? 0)) <= TOLERANCE),
        )
      ];
    if (shade) pixels.data.set(shade, at);
  }
  context.putImageData(pixels, 0, 0);
  return { image, frames };
}
