// Draws an area's light and weather. Each speck and cloud is a function of the time, so none has state to keep.
import Phaser from 'phaser';
import { paint } from '../art/canvas.ts';
import { looped, sheets } from '../art/sheets.ts';
import { areaInfo } from '../net/content.ts';
import type { Area } from '../sim/area.ts';
import type { Point } from '../sim/engine.ts';
import { reducedMotion } from '../ui/media.ts';
import { type Climate, type Weather, climateOf, glowOf } from './climates.ts';
import type { Kit } from './kit.ts';
import type { Pane } from './pane.ts';
import { DEPTH } from './textures.ts';

/** In pixels. */
const REACH = { bearer: 112, prop: 46 };
const BANDS = 6;
const CLOUDS = { count: 3, width: 190, height: 100, every: 900, speed: 7 };
const LIGHTNING = { everyMs: 7000, ms: 350 };

const pools = new Map<string, HTMLCanvasElement>();

/** A disc that fades to its edge in steps. */
function pool(color: string) {
  const made =
    pools.get(color) ??
    paint(104, 104, (context) => {
      context.fillStyle = color;
      for (let band = 0; band < BANDS; band++) {
        context.globalAlpha = 1 / (BANDS - band);
        context.beginPath();
        context.arc(52, 52, 52 * (1 - (band / BANDS) * 0.7), 0, 2 * Math.PI);
        context.fill();
      }
    });
  pools.set(color, made);
  return made;
}

/** From 0 to 1, and always the same for the same numbers. */
const scatter = (number: number, salt: number) =>
  Phaser.Math.Wrap(Math.sin(number * 127.1 + salt * 311.7) * 43758.5, 0, 1);

const cloud = () =>
  paint(CLOUDS.width, CLOUDS.height, (context) => {
    context.fillStyle = '#1a1838';
    for (let puff = 0; puff < 12; puff++) {
      context.beginPath();
      context.ellipse(36 + puff * 10.5, 26 + scatter(puff, 1) * 48, 34, 14 + scatter(puff, 2) * 10, 0, 0, 2 * Math.PI);
      context.fill();
    }
  });

export class Sky {
  readonly #kit: Kit;
  readonly #pane: Pane;
  readonly #climate: Climate;
  readonly #lamps: (Point & { color: string; reach: number })[];
  readonly #clouds: Phaser.GameObjects.Image[];

  constructor(kit: Kit, pane: Pane, area: Area) {
    const info = areaInfo(area.key);
    const { textures, add } = kit.scene;
    this.#kit = kit;
    this.#pane = pane;
    this.#climate = info ? climateOf(info) : { weather: [] };
    this.#lamps = area.props.flatMap(({ name, x, y }) => {
      const [color, first] = [glowOf(name), looped(`prop/${name}`, 0)];
      const { w = 0, h = 0 } = (area.sheet?.frames[first] ?? sheets.atlas.frames[first])?.frame ?? {};
      return color ? [{ x, y: y - h * 0.35, color, reach: Math.max(REACH.prop, w * 0.75) }] : [];
    });
    if (!textures.exists('cloud')) textures.addCanvas('cloud', cloud());
    this.#clouds = Array.from({ length: this.#climate.clouds ? CLOUDS.count : 0 }, (_, number) =>
      add
        .image(0, 0, 'cloud')
        .setDepth(DEPTH.light)
        .setAlpha(0.09)
        .setScale(number % 2 ? -1.5 : 1.5, 1.5),
    );
  }

  #light(gloom: string, time: number, bearers: Point[]) {
    const { view } = this.#kit;
    const context = this.#pane.open(view);
    const shine = (color: string, { x, y }: Point, reach: number) => {
      if (x + reach > view.x && x - reach < view.right && y + reach > view.y && y - reach < view.bottom)
        context.drawImage(pool(color), x - reach, y - reach, 2 * reach, 2 * reach);
    };
    const flash = this.#climate.lightning && time > 0 ? 1 - (time % LIGHTNING.everyMs) / LIGHTNING.ms : 0;
    const flicker = (x: number) => Math.round(Math.sin(time / 260 + x)) * 2;
    context.globalAlpha = 1 - Math.max(0, flash);
    context.fillStyle = gloom;
    context.fillRect(view.x - 4, view.y - 4, view.width + 8, view.height + 8);
    context.globalCompositeOperation = 'destination-out';
    context.globalAlpha = 0.85;
    for (const { x, y } of bearers) shine('#000', { x, y: y - 12 }, REACH.bearer);
    for (const lamp of this.#lamps) shine('#000', lamp, lamp.reach + flicker(lamp.x));
    context.globalCompositeOperation = 'source-over';
    context.globalAlpha = 0.16;
    for (const lamp of this.#lamps) shine(lamp.color, lamp, lamp.reach * 0.75 + flicker(lamp.x));
  }

  #blow({ count, colors, vx, vy, sway, width, height, twinkles }: Weather, seconds: number) {
    const { view, effects, overlay } = this.#kit;
    for (let speck = 0; speck < (count * view.width * view.height) / 100_000; speck++) {
      const [pace, phase] = [0.6 + scatter(speck, 3) * 0.8, seconds * 1.3 + speck];
      const x = scatter(speck, vx) * view.width + vx * pace * seconds + Math.sin(phase) * sway;
      const y = scatter(speck, vy + 0.5) * view.height + vy * pace * seconds + Math.cos(phase * 0.7) * sway * 0.5;
      const size = pace < 1 ? 0.5 : 1;
      effects.pen
        .fillStyle(colors[speck % colors.length] ?? 0, twinkles ? 0.5 + Math.sin(phase * 1.7) * 0.5 : 0.8)
        .fillRect(
          overlay.snap(Phaser.Math.Wrap(x, view.x, view.right)),
          overlay.snap(Phaser.Math.Wrap(y, view.y, view.bottom)),
          Math.ceil(width * size),
          Math.ceil(height * size),
        );
    }
  }

  /** `bearers` carry light with them. Under reduced motion the air is empty and the light is steady. */
  draw(now: number, bearers: Point[]) {
    const { view } = this.#kit;
    const { gloom, weather } = this.#climate;
    const time = reducedMotion.value ? 0 : now;
    if (gloom) this.#light(gloom, time, bearers);
    if (time) for (const specks of weather) this.#blow(specks, time / 1000);
    const span = (side: number) => Math.max(CLOUDS.every, side + 2 * CLOUDS.width);
    const [across, down] = [span(view.width), span(view.height)];
    this.#clouds.forEach((shadow, number) => {
      const drift = (time / 1000) * CLOUDS.speed;
      shadow.x = Phaser.Math.Wrap(number * 530 + drift, view.centerX - across / 2, view.centerX + across / 2);
      shadow.y = Phaser.Math.Wrap(number * 310 + drift / 3, view.centerY - down / 2, view.centerY + down / 2);
    });
  }

  destroy() {
    for (const shadow of this.#clouds) shadow.destroy();
  }
}
