// Says in plain words why a transaction failed.
import type { TransactionError } from '@solana/kit';

const NO_SOL = 'Your wallet has too little SOL to pay the network for this.';

const CAUSES: [RegExp, string][] = [
  [/AccountNotFound|InsufficientFundsForFee|InsufficientFundsForRent|insufficient lamports/, NO_SOL],
  [/Error: insufficient funds/, 'Your wallet has too little SELDA for this.'],
  [/BlockhashNotFound/, 'The transaction expired before Solana took it, and nothing was spent. Try again.'],
  [/SignatureFailure/, "Your wallet's signature does not match the transaction."],
];

export function explainFailure(error: TransactionError, logs: readonly string[]) {
  const named = JSON.stringify(error, (_, value: unknown) => (typeof value === 'bigint' ? Number(value) : value));
  const evidence = [named, ...logs].join('\n');
  if (/account: (listing|bid)\. Error Code: AccountNotInitialized/.test(evidence))
    return 'That listing or bid is gone: it was filled or taken down first.';
  // Anchor logs the sentence that the program gave its error.
  const sentence = /Error Message: (.+?)\.*$/m.exec(evidence)?.[1];
  if (sentence) return `${sentence}.`;
  return CAUSES.find(([pattern]) => pattern.test(evidence))?.[1] ?? `Solana refused the transaction: ${named}`;
}
