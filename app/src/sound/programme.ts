// Decides what is heard: each area's theme, how loud a far sound is, and which of a crowd's sounds get through.
import { THEMES, type ThemeName } from '../../../content/sound/themes.ts';
import type { AreaInfo } from '../generated/protocol.ts';

/** In tiles: a sound is whole this near, and gone this far. */
const EARSHOT = { near: 2, far: 14 };
/** Effects at once. Others' sounds stop short of the limit, which leaves room for the player's own. */
export const MOST_AT_ONCE = { own: 14, others: 8 };
/** In seconds. The same effect again any sooner would only be louder. */
const REPEAT = 0.07;

/** No area means the title screen. */
export function themeOf(area: Pick<AreaInfo, 'kind' | 'world'> | undefined, isBossAlive: boolean): ThemeName {
  if (!area) return 'title';
  if (isBossAlive) return 'boss';
  if (area.kind === 'dungeon') return 'dungeon';
  return area.world && area.world in THEMES ? (area.world as ThemeName) : 'hub';
}

export const loudnessAt = (tiles: number) =>
  Math.min(1, Math.max(0, (EARSHOT.far - tiles) / (EARSHOT.far - EARSHOT.near))) ** 2;

export class Din {
  #sounding: { name: string; isOwn: boolean; began: number; ends: number }[] = [];

  /** Calls `play`, which returns when its sound ends, if there is room for it. Times are in seconds. */
  admit(name: string, isOwn: boolean, now: number, play: () => number) {
    this.#sounding = this.#sounding.filter(({ began, ends }) => now < Math.max(ends, began + REPEAT));
    const isRepeat = this.#sounding.some((old) => old.name === name && old.isOwn === isOwn && now < old.began + REPEAT);
    if (!isRepeat && this.#sounding.length < MOST_AT_ONCE[isOwn ? 'own' : 'others'])
      this.#sounding.push({ name, isOwn, began: now, ends: play() });
  }
}
