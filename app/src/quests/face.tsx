// An NPC's portrait: the upper part of its sprite, in a frame.
import { sheets } from '../art/sheets.ts';
import { stand, usePainting } from '../land/pictures.tsx';
import { npcInfo } from '../net/content.ts';
import { room } from '../sim/presence.ts';

const SIZE = { width: 22, height: 21 };
/** Below the picture, which so ends at the waist. */
const FEET = { x: 11, y: 26 };

export function Face({ npc }: { npc: string }) {
  const frame = `npc/${npc}/0`;
  const sheet = [room.value?.area.sheet].find((own) => own?.frames[frame]) ?? sheets.atlas;
  const canvas = usePainting((context) => stand(context, sheet, frame, FEET), [npc]);
  return <canvas ref={canvas} class="face" {...SIZE} aria-hidden="true" />;
}

/** Heads the window of an NPC's trade. */
export const Greeting = ({ npc }: { npc: string }) => (
  <p class="row greeting">
    <Face npc={npc} />
    {npcInfo(npc)?.greeting.split('\n').at(-1)}
  </p>
);
