// How the Vault's actions, outcomes and numbers are put to the player.
import type { DuelAction, DuelResult, Unrated } from '../generated/protocol.ts';

export const ACTIONS: DuelAction[] = ['trust', 'betray', 'run'];

export const titled = (key: string) => key.charAt(0).toUpperCase() + key.slice(1);
export const signed = (change: number) => (change > 0 ? `+${change}` : String(change));
export const tone = (change: number) => (change > 0 ? 'good' : change < 0 ? 'bad' : 'dim');

/** By your action, then theirs. */
const VERDICTS: Record<DuelAction, Record<DuelAction, string>> = {
  trust: { trust: 'Both keys turn', betray: 'Betrayed!', run: 'Left at the door' },
  betray: { trust: 'The hoard is yours', betray: 'Two knives, no gold', run: 'You stab the air' },
  run: { trust: 'Away with a handful', betray: 'A narrow escape', run: 'Nobody stayed' },
};

export function verdict({ you, opponent }: DuelResult) {
  if (!you.action) return 'Your time ran out';
  return opponent.action ? VERDICTS[you.action][opponent.action] : 'Their time ran out';
}

export const UNRATED: Record<Unrated, string> = {
  arbiter: 'Duels with the Arbiter are not rated.',
  challenge: 'Friendly duels are not rated.',
  guest: 'Duels with a guest are not rated.',
  novice: 'One of you is below the level for rated duels.',
  repeat: 'Only your first duel with each other in a season is rated.',
};
