// Why some of a player's SELDA is not in the balance yet.
import { purse } from '../net/session.ts';
import { brief, toUnits } from './amount.ts';

/** The budget renews at midnight UTC. */
export const renewal = () =>
  new Date(new Date().setUTCHours(24, 0, 0, 0)).toLocaleTimeString([], { timeStyle: 'short' });

export function Waiting() {
  if (toUnits(purse.value.waiting) === 0n) return null;
  return (
    <p class="dim waiting">
      <span class="gold">{brief(purse.value.waiting)} SELDA is waiting.</span> Prizes and a guest’s earnings count
      against your daily budget, which renews at {renewal()}, and the world’s hourly one. None of it is lost: it joins
      your balance as they allow, each time you sign in or win a prize.
    </p>
  );
}
