// Keeps the names over the world from piling up: where two overlap, the less useful one is hidden.
import type { Point } from '../sim/engine.ts';

/** The most useful first. `drop` is how many CSS pixels below its anchor the style sheet ends the name. */
const KINDS = {
  npc: { rank: 0, drop: 6 },
  gate: { rank: 0, drop: 0 },
  'player own': { rank: 1, drop: 8 },
  monster: { rank: 2, drop: 4 },
  player: { rank: 3, drop: 8 },
  site: { rank: 4, drop: 0 },
};
const SORT_MS = 200;
/** In pixels of art below its name, how much of an NPC is kept clear too. */
const NPC_BODY = 22;

export type NameKind = keyof typeof KINDS;

interface Name {
  kind: NameKind;
  plate: HTMLElement;
  /** In CSS pixels. Both are 0 while a style sheet hides it. */
  width: number;
  height: number;
  isCrowded: boolean;
}

export class Names {
  readonly #anchors: WeakMap<HTMLElement, Point>;
  readonly #names = new Map<Element, Name>();
  /** Asking an element for its size would force a layout. */
  readonly #sizes = new ResizeObserver((changes) => {
    for (const { target, borderBoxSize } of changes) {
      const [name, size] = [this.#names.get(target), borderBoxSize[0]];
      if (name && size) [name.width, name.height] = [size.inlineSize, size.blockSize];
    }
  });
  #sortAt = 0;

  /** `anchors` says where each plate hangs, in CSS pixels. */
  constructor(anchors: WeakMap<HTMLElement, Point>) {
    this.#anchors = anchors;
  }

  /** `words` is the part of the plate that may be hidden. It is forgotten once it has left the page. */
  add(kind: NameKind, plate: HTMLElement, words = plate) {
    this.#names.set(words, { kind, plate, width: 0, height: 0, isCrowded: false });
    this.#sizes.observe(words);
  }

  /** `zoom` is CSS pixels to one of art. Heroes' names would cover a boss, so none is shown while it lives. */
  sort(now: number, zoom: number, hasBoss: boolean) {
    if (now < this.#sortAt) return;
    this.#sortAt = now + SORT_MS;
    const shown: { left: number; right: number; top: number; bottom: number }[] = [];
    const names = [...this.#names].sort(([, a], [, b]) => KINDS[a.kind].rank - KINDS[b.kind].rank);
    // One's own name only serves to find oneself among others.
    const isAlone = !names.some(([, { kind }]) => kind === 'player');
    for (const [words, name] of names) {
      if (!words.isConnected && this.#names.delete(words)) this.#sizes.unobserve(words);
      if (name.kind === 'player own') name.plate.classList.toggle('marked', hasBoss && !isAlone);
      const anchor = this.#anchors.get(name.plate);
      if (!anchor || !name.width) continue;
      const [left, bottom] = [anchor.x - name.width / 2, anchor.y + KINDS[name.kind].drop];
      const [right, top] = [left + name.width, bottom - name.height];
      const isCrowded =
        (hasBoss && name.kind.startsWith('player')) ||
        (isAlone && name.kind === 'player own') ||
        shown.some((box) => left < box.right && box.left < right && top < box.bottom && box.top < bottom);
      if (!isCrowded) shown.push({ left, right, top, bottom: bottom + (name.kind === 'npc' ? NPC_BODY * zoom : 0) });
      if (isCrowded !== name.isCrowded) words.classList.toggle('crowded', (name.isCrowded = isCrowded));
    }
  }
}
