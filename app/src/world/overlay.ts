// The words over the world. They are DOM, so that any script is crisp and a player's text can never be markup.
import { type Point, STILL, isSame } from '../sim/engine.ts';
import { Names } from './names.ts';

export function element(parent: HTMLElement, className: string, text = '') {
  const made = document.createElement('div');
  made.className = className;
  made.textContent = text;
  return parent.appendChild(made);
}

export class Overlay {
  #zoom = NaN;
  #grain = 1;
  readonly #layer: HTMLElement;
  readonly #placed = new WeakMap<HTMLElement, Point>();
  readonly names = new Names(this.#placed);

  constructor(parent: HTMLElement) {
    this.#layer = element(parent, 'overlay');
  }

  /** How many CSS pixels, and how many of the canvas, make one of art. */
  scale(zoom: number, grain: number) {
    const was = this.#zoom;
    this.#zoom = zoom;
    this.#grain = grain;
    if (zoom === was) return;
    this.#layer.dataset.zoom = String(zoom);
    this.#layer.style.setProperty('--zoom', String(zoom));
    for (const label of this.#layer.querySelectorAll<HTMLElement>('.pop')) {
      const { x, y } = this.#placed.get(label) ?? STILL;
      this.place(label, { x: x / was, y: y / was });
    }
  }

  /** Rounds a place in pixels of art to a whole pixel of the canvas. */
  snap(pixels: number) {
    return Math.round(pixels * this.#grain) / this.#grain;
  }

  add(className: string, text = '') {
    return element(this.#layer, className, text);
  }

  /** Takes pixels of art. Style is touched only on a change, since most labels stand still. */
  place(label: HTMLElement, { x, y }: Point) {
    const [at, last] = [{ x: Math.round(x * this.#zoom), y: Math.round(y * this.#zoom) }, this.#placed.get(label)];
    if (last && isSame(last, at)) return;
    this.#placed.set(label, at);
    label.style.translate = `${at.x}px ${at.y}px`;
  }

  scroll({ x, y }: Point, shown: boolean) {
    if (this.#layer.hidden === shown) this.#layer.hidden = !shown;
    this.place(this.#layer, { x: -x, y: -y });
  }

  /** A label that floats up and is gone. A hidden tab ends no animations, so there it is gone at once. */
  pop(className: string, text: string, at: Point, delay = 0) {
    const label = this.add(`pop ${className}`, text);
    if (document.hidden) label.remove();
    label.style.animationDelay = `${delay}ms`;
    label.onanimationend = label.onanimationcancel = () => label.remove();
    this.place(label, at);
    return label;
  }
}
