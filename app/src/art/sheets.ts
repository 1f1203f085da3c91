// The sprite sheets, and recolouring their frames in a player's two colours.
import { downloadJson } from '../net/content.ts';
import type { Point } from '../sim/engine.ts';
import { blank } from './canvas.ts';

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

interface Stencil {
  frames: Sheet['frames'];
  pixels: ImageData;
  /** For each shade of the two ramps, where in `pixels` it lies. */
  places: number[][];
}

const stencils = new Map<string, Stencil>();

function cutStencil(prefix: string): Stencil {
  const chosen = Object.entries(sheets.heroes.frames).filter(([name]) => name.startsWith(prefix));
  const context = blank(
    chosen.reduce((width, [, { frame }]) => width + frame.w + 2, 1),
    Math.max(1, ...chosen.map(([, { frame }]) => frame.h)),
  );
  const frames: Sheet['frames'] = {};
  let x = 1;
  for (const [name, { frame, pivot }] of chosen) {
    context.drawImage(sheets.heroes.image, frame.x, frame.y, frame.w, frame.h, x, 0, frame.w, frame.h);
    frames[name] = { frame: { ...frame, x, y: 0 }, pivot };
    x += frame.w + 2;
  }

  const reserved = [...ramps.primary, ...ramps.accent];
  const places = reserved.map((): number[] => []);
  const pixels = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    if (!data[at + 3]) continue;
    const isHere = (rgb: Rgb) => rgb.every((value, channel) => Math.abs(value - (data[at + channel] ?? 0)) <= TOLERANCE);
    places[reserved.findIndex(isHere)]?.push(at);
  }
  return { frames, pixels, places };
}

/** A sheet of the `heroes` frames whose names start with `prefix`, in these colours. */
export function recolor(prefix: string, { primaryColor, accentColor }: Colors): Sheet<HTMLCanvasElement> {
  const stencil = stencils.get(prefix) ?? cutStencil(prefix);
  stencils.set(prefix, stencil);
  const { frames, pixels, places } = stencil;
  const { data, width, height } = pixels;
  for (const [shade, [red = 0, green = 0, blue = 0]] of [...shades(primaryColor), ...shades(accentColor)].entries())
    for (const at of places[shade] ?? []) {
      data[at] = red;
      data[at + 1] = green;
      data[at + 2] = blue;
    }
  const context = blank(width, height);
  context.putImageData(pixels, 0, 0);
  return { image: context.canvas, frames };
}
