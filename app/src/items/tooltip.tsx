// An item's card, floating beside whatever the mouse or the keyboard is on.
import { signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Carried } from '../generated/protocol.ts';
import { ItemCard } from './card.tsx';

const GAP = 8;

const tip = signal<{ item: string; carried?: Carried; anchor: Element } | undefined>(undefined);

export const hideTip = () => void (tip.value = undefined);

/** The attributes that give an element a tooltip. */
export function tipFor(item: string, carried?: Carried) {
  // The card of the chosen item is in the window already.
  const show = ({ currentTarget: anchor }: { currentTarget: Element }) =>
    (tip.value = anchor.ariaPressed === 'true' ? undefined : { item, carried, anchor });
  return {
    'aria-describedby': 'item-tip',
    onPointerEnter: (event: PointerEvent & { currentTarget: Element }) => event.pointerType === 'mouse' && show(event),
    onPointerLeave: ({ pointerType }: PointerEvent) => pointerType === 'mouse' && hideTip(),
    onFocus: show,
    onBlur: hideTip,
  };
}

export function Tooltip() {
  const box = useRef<HTMLDivElement>(null);
  const shown = tip.value?.anchor.isConnected ? tip.value : undefined;
  useLayoutEffect(() => hideTip, []);
  useLayoutEffect(() => {
    if (!shown || !box.current) return;
    const { style, offsetWidth: width, offsetHeight: height } = box.current;
    // Beside a whole grid, so that it hides none of its cells.
    const { left, right, top, bottom } = (shown.anchor.closest('[role=group]') ?? shown.anchor).getBoundingClientRect();
    const within = (at: number, room: number) => `${Math.round(Math.max(GAP, Math.min(at, room - GAP)))}px`;
    const fitsBeside = right + width + 2 * GAP < innerWidth;
    const stacked = top > height + 2 * GAP ? top - height - GAP : bottom + GAP;
    style.left = within(fitsBeside ? right + GAP : left, innerWidth - width);
    style.top = within(fitsBeside ? top : stacked, innerHeight - height);
  });
  return (
    <div ref={box} id="item-tip" class="tooltip panel" role="tooltip" hidden={!shown}>
      {shown && <ItemCard item={shown.item} carried={shown.carried} />}
    </div>
  );
}
