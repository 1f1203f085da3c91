// Pictures of the land outside the world: an area from above, and one home.
import { useEffect, useRef } from 'preact/hooks';
import { type Colors, type Sheet, looped, recolor, sheets } from '../art/sheets.ts';
import type { Home } from '../generated/protocol.ts';
import { type Area, thingsOf } from '../sim/area.ts';
import type { Point } from '../sim/engine.ts';
import { TILE, doorOf, homeOn } from './site.ts';

const FRAME = { width: 112, height: 96 };

export function stand(context: CanvasRenderingContext2D, sheet: Sheet<CanvasImageSource>, name: string, at: Point) {
  if (!sheet.frames[name]) return;
  const { frame, pivot } = sheet.frames[name];
  const [x, y] = [Math.round(at.x - pivot.x * frame.w), Math.round(at.y - pivot.y * frame.h)];
  context.drawImage(sheet.image, frame.x, frame.y, frame.w, frame.h, x, y, frame.w, frame.h);
}

const standHome = (context: CanvasRenderingContext2D, home: Colors & { tier: number }, at: Point) =>
  stand(context, recolor(`home/${home.tier}`, home), `home/${home.tier}`, at);

export function usePainting(paint: (context: CanvasRenderingContext2D) => void, inputs: unknown[]) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    context?.clearRect(0, 0, context.canvas.width, context.canvas.height);
    if (context) paint(context);
  }, inputs);
  return canvas;
}

export function AreaPicture({ area, homes }: { area: Area; homes: Home[] }) {
  const { width, height, layers } = area.tiled;
  const canvas = usePainting(
    (context) => {
      const across = area.tiles.width / TILE;
      const corner = (index: number, columns: number) =>
        [(index % columns) * TILE, Math.floor(index / columns) * TILE, TILE, TILE] as const;
      for (const { data = [] } of layers.filter(({ visible }) => visible))
        for (const [index, tile] of data.entries())
          if (tile) context.drawImage(area.tiles, ...corner(tile - 1, across), ...corner(index, width));
      for (const prop of area.props.toSorted((a, b) => a.y - b.y))
        for (const sheet of [sheets.atlas, area.sheet])
          if (sheet) stand(context, sheet, looped(`prop/${prop.name}`, 0), prop);
      for (const plot of thingsOf(area, 'plot')) {
        const home = homeOn(homes, plot);
        if (home) standHome(context, home, doorOf(plot));
      }
    },
    [area, JSON.stringify(homes)],
  );
  return <canvas ref={canvas} width={width * TILE} height={height * TILE} aria-hidden="true" />;
}

/** Without a home, the sign of a bare plot. */
export function HomePicture({ home }: { home: (Colors & { tier: number }) | null }) {
  const canvas = usePainting(
    (context) => {
      const at = { x: FRAME.width / 2, y: FRAME.height - (home ? 12 : 36) };
      if (home) standHome(context, home, at);
      else stand(context, sheets.atlas, 'prop/plot_sign', at);
    },
    [home?.tier, home?.primaryColor, home?.accentColor],
  );
  return <canvas ref={canvas} class="home-picture" {...FRAME} aria-hidden="true" />;
}
