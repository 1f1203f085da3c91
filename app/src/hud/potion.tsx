// Drinking a potion without opening the inventory.
import { send } from '../net/connection.ts';
import { itemInfo, itemName } from '../net/content.ts';
import { character } from '../net/session.ts';
import { Icon } from '../ui/parts.tsx';
import { toast } from '../ui/toasts.tsx';

const potion = () => character.value?.inventory.find(({ item }) => itemInfo(item)?.heals);

export function drink() {
  const carried = potion();
  if (carried) send({ type: 'item:use', item: carried.item });
  else toast('You have no potion. The merchant sells them.');
}

export function Potion() {
  const carried = potion();
  if (!carried) return null;
  const label = `Drink a ${itemName(carried.item)}`;
  return (
    <button class="slot potion" aria-label={label} data-label="Drink" aria-keyshortcuts="Q" onClick={drink}>
      <Icon name={carried.item} />
      <kbd>Q</kbd>
      <span class="count">{carried.quantity}</span>
    </button>
  );
}
