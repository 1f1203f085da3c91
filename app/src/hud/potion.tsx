// Drinking a potion without opening the inventory.
import { send } from '../net/connection.ts';
import { itemInfo } from '../net/content.ts';
import { character } from '../net/session.ts';
import { room } from '../sim/presence.ts';
import { toast } from '../ui/toasts.tsx';

const heals = ({ item }: { item: string }) => itemInfo(item)?.heals ?? 0;

/** What fits the wound best: the weakest that would mend all of it, or else the strongest. */
export function potion() {
  const me = room.value?.me;
  const wound = me ? me.look.maxHp - me.hp.value : 0;
  const carried = (character.value?.inventory ?? []).filter(heals).sort((a, b) => heals(a) - heals(b));
  return carried.find((candidate) => heals(candidate) >= wound) ?? carried.at(-1);
}

export function drink() {
  if (room.peek()?.me.hp.peek() === 0) return;
  const carried = potion();
  if (carried) send({ type: 'item:use', item: carried.item });
  else toast('You have no potion. The Merchant and each town’s stall sell them.');
}
