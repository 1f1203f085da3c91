// Collects named frames and packs them into a sheet with a TexturePacker JSON hash.
import { Pix } from './pix';

interface Frame {
  name: string;
  pix: Pix;
  x: number;
  y: number;
}

const GAP = 2;

export class Sheet {
  private readonly frames: Frame[] = [];

  /** The pivot, in pixels, is `lift` above the bottom edge and `x` from the left. */
  add(name: string, pix: Pix, lift = 1, x = Math.floor(pix.w / 2)): void {
    if (this.frames.some((frame) => frame.name === name)) throw new Error(`two frames are named ${name}`);
    this.frames.push({ name, pix, x, y: pix.h - lift });
  }

  animate(name: string, frames: Pix[], lift?: number, x?: number): void {
    for (const [n, pix] of frames.entries()) this.add(`${name}/${n}`, pix, lift, x);
  }

  pack(image: string, width: number, meta: object = {}): { pix: Pix; json: object } {
    let [left, top, bottom] = [GAP, GAP, 0];
    const placed = [...this.frames]
      .sort((a, b) => b.pix.h - a.pix.h)
      .map((frame) => {
        if (left + frame.pix.w + GAP > width) [left, top] = [GAP, bottom];
        const place = { ...frame, left, top };
        left += frame.pix.w + GAP;
        bottom = Math.max(bottom, top + frame.pix.h + GAP);
        return place;
      });
    const pix = new Pix(width, bottom);
    const frames: Record<string, object> = {};
    for (const frame of placed.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const { w, h } = frame.pix;
      pix.put(frame.pix, frame.left, frame.top);
      frames[frame.name] = {
        frame: { x: frame.left, y: frame.top, w, h },
        rotated: false,
        trimmed: false,
        spriteSourceSize: { x: 0, y: 0, w, h },
        sourceSize: { w, h },
        pivot: { x: frame.x / w, y: frame.y / h },
      };
    }
    return {
      pix,
      json: { frames, meta: { image, format: 'RGBA8888', size: { w: width, h: bottom }, scale: '1', ...meta } },
    };
  }
}
