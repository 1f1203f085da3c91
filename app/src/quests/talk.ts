// Who is being spoken to, and what business the player has with them.
import { signal } from '@preact/signals';
import type { Character } from '../generated/protocol.ts';
import { send } from '../net/connection.ts';
import { npcInfo } from '../net/content.ts';
import { character } from '../net/session.ts';
import { WINDOWS, WINDOW_NAMES, type WindowName, openWindow } from '../windows/registry.ts';
import { markerOf, offers, undertakings } from './log.ts';

/** `sought`: a quest sent the player to hear what they have to say. */
export const speaker = signal({ npc: '', sought: false });

/** The window that an NPC opens, if any, and the words that ask for it. */
export function serviceOf(npc: string): { window: WindowName; label: string } | undefined {
  const window = WINDOW_NAMES.find((name) => WINDOWS[name].npc === npc);
  if (window) return { window, label: WINDOWS[window].title };
  const { wares = [], crafts } = npcInfo(npc) ?? {};
  const label = [wares.length > 0 && 'Buy', crafts && 'Craft'].filter(Boolean).join(' or ');
  return label ? { window: 'stall', label: label.replace(' Craft', ' craft') } : undefined;
}

export const businessWith = (hero: Character, npc: string) => ({
  ready: undertakings(hero).filter(({ info, ready }) => ready && info.to === npc),
  offered: offers(hero).filter(({ from }) => from === npc),
  pending: undertakings(hero).filter(({ info, ready }) => (info.to === npc ? !ready : info.from === npc)),
});

/** A trader with no news goes straight to business. */
export function greet(npc: string) {
  const marker = character.value && markerOf(character.value, npc);
  speaker.value = { npc, sought: marker === 'goal' };
  send({ type: 'npc:talk', npc });
  openWindow((marker ? undefined : serviceOf(npc)?.window) ?? 'dialogue');
}
