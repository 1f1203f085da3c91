// Moves the focus among a window's controls by direction, for a gamepad.
import type { Point } from '../sim/engine.ts';
import { play } from '../sound/effects.ts';

const CONTROLS = ':is(button, a[href], input, summary, [tabindex="0"]):not(:disabled, [tabindex="-1"])';
/** A control that is off to the side counts as this many times further away. */
const SIDEWAYS = 4;
const SCROLL_PIXELS = 80;

const controlsOf = (scope: Element) =>
  [...scope.querySelectorAll<HTMLElement>(CONTROLS)].filter((control) => control.getClientRects().length > 0);

export const focusedIn = (scope: Element) => controlsOf(scope).find((control) => control === document.activeElement);

function focus(control: HTMLElement | undefined) {
  if (!control) return;
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: 'nearest' });
  play('move');
}

/** Starts on what most wants an answer. */
export function focusFirst(scope: Element) {
  const controls = controlsOf(scope);
  const liked = ['.primary', '.dock *', ':not(.close)', '*'];
  focus(liked.flatMap((selector) => controls.filter((control) => control.matches(selector)))[0]);
}

export function scrollWindow(scope: Element, pixels: number) {
  scope.querySelector('.window > .body')?.scrollBy(0, pixels);
}

/** A checkbox or a radio button is as large as its label. */
const boxOf = (control: Element) => (control.closest('label') ?? control).getBoundingClientRect();

/** `way` is along one axis. A slider takes left and right for itself. */
export function moveFocus(scope: Element, way: Point) {
  const from = focusedIn(scope);
  if (!from) {
    focusFirst(scope);
    return;
  }
  if (way.x && from instanceof HTMLInputElement && from.type === 'range') {
    from.stepUp(way.x);
    for (const type of ['input', 'change']) from.dispatchEvent(new Event(type, { bubbles: true }));
    return;
  }
  const a = boxOf(from);
  const cost = (control: Element) => {
    const b = boxOf(control);
    const [dx, dy] = [b.x + b.width / 2 - a.x - a.width / 2, b.y + b.height / 2 - a.y - a.height / 2];
    const ahead = dx * way.x + dy * way.y;
    const aside = way.x ? Math.max(b.top - a.bottom, a.top - b.bottom) : Math.max(b.left - a.right, a.left - b.right);
    if (ahead <= (way.x ? a.width : a.height) / 2) return Infinity;
    // The close button stays put while the page scrolls under it, so it would cut in.
    return ahead + SIDEWAYS * Math.max(0, aside) + (control.matches('header .close') ? scope.scrollHeight * 10 : 0);
  };
  const [next] = controlsOf(scope)
    .map((control) => ({ control, cost: cost(control) }))
    .filter((choice) => choice.cost < Infinity)
    .sort((one, other) => one.cost - other.cost);
  if (next) focus(next.control);
  else scrollWindow(scope, way.y * SCROLL_PIXELS);
}
