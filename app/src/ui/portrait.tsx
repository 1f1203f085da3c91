// A hero drawn in a player's colours, outside the world.
import { useEffect, useRef } from 'preact/hooks';
import { type Colors, type Sheet, looped, recolor, sheets } from '../art/sheets.ts';
import { reducedMotion } from './media.ts';

const SIZE = 32;
const FEET = { x: SIZE / 2, y: SIZE - 3 };
const HAND = { x: 7, y: -5 };
const STEP_MS = 150;
const TURN = ['down', 'side', 'up', 'side'];
const STEPS_PER_FACING = 12;

interface Props {
  look: Colors & { hero: string };
  /** Screen pixels to one of art. */
  scale: number;
  /** Walks on the spot, turning round. */
  parade?: boolean;
  /** The way it faces at first. A side view looks to the right. */
  facing?: 'down' | 'side';
  /** Shown on a hero who stands facing down. */
  gear?: { weapon: string; skin: string | null };
}

export function Portrait({ look, scale, parade = false, facing = 'down', gear }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const step = useRef(TURN.indexOf(facing) * STEPS_PER_FACING);
  const moving = parade && !reducedMotion.value;

  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    const sheet = recolor(`hero/${look.hero}/`, look);
    const put = ({ image, frames }: Sheet<CanvasImageSource>, name: string) => {
      if (!frames[name]) return;
      const { frame, pivot } = frames[name];
      context.drawImage(
        image,
        frame.x,
        frame.y,
        frame.w,
        frame.h,
        Math.round(-pivot.x * frame.w),
        Math.round(-pivot.y * frame.h),
        frame.w,
        frame.h,
      );
    };
    const draw = () => {
      const turn = Math.floor(step.current / STEPS_PER_FACING) % TURN.length;
      context.setTransform(turn === 3 ? -1 : 1, 0, 0, 1, FEET.x, FEET.y);
      context.clearRect(-SIZE, -SIZE, 2 * SIZE, 2 * SIZE);
      put(sheets.atlas, 'fx/shadow');
      put(sheet, looped(`hero/${look.hero}/${moving ? 'walk' : 'idle'}/${TURN[turn] ?? 'down'}`, step.current));
      if (!gear) return;
      put(sheets.atlas, `skin/${gear.skin ?? ''}/down`);
      context.transform(0, -1, 1, 0, HAND.x, HAND.y);
      put(sheets.atlas, `weapon/${gear.weapon}`);
    };
    draw();
    if (!moving) return;
    const timer = setInterval(() => {
      step.current += 1;
      draw();
    }, STEP_MS);
    return () => clearInterval(timer);
  }, [look.hero, look.primaryColor, look.accentColor, moving, gear?.weapon, gear?.skin]);

  return (
    <canvas
      ref={canvas}
      class="portrait"
      width={SIZE}
      height={SIZE}
      style={{ width: `${SIZE * scale}px` }}
      aria-hidden="true"
    />
  );
}
