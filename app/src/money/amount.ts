// Amounts: decimal strings on the wire and on screen, integers in between.

export const SELDA_DECIMALS = 6;
export const SOL_DECIMALS = 9;

export function toUnits(text: string, decimals = SELDA_DECIMALS) {
  const typed = text.normalize('NFKC').trim();
  if (/^[-−]/.test(typed)) throw new Error('An amount cannot be negative.');
  if (typed.includes(',')) throw new Error('Write the amount with a point and no commas, such as 1234.5.');
  const [, whole = '', fraction = ''] = /^(\d*)(?:\.(\d*))?$/.exec(typed) ?? [];
  if (!whole && !fraction) throw new Error('Type an amount, such as 12.5.');
  const significant = fraction.replace(/0+$/, '');
  if (significant.length > decimals) throw new Error(`An amount has at most ${decimals} decimals.`);
  return BigInt(whole + significant.padEnd(decimals, '0'));
}

export function fromUnits(units: bigint, decimals = SELDA_DECIMALS) {
  const digits = units.toString().padStart(decimals + 1, '0');
  return `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`.replace(/\.?0*$/, '');
}

/** Cut, never rounded up, to two decimals: for places where the exact amount is not the point. */
export function brief(amount: string) {
  const units = toUnits(amount);
  const cent = toUnits('0.01');
  return units < cent ? fromUnits(units) : fromUnits(units - (units % cent));
}

export const shortAddress = (address: string) => `${address.slice(0, 4)}…${address.slice(-4)}`;
