// A wallet for tests. Like Phantom, it adds compute-budget instructions and guards to what it signs.
import {
  COMPUTE_BUDGET_PROGRAM_ADDRESS,
  getSetComputeUnitLimitInstruction,
  getSetComputeUnitPriceInstruction,
} from '@solana-program/compute-budget';
import { LEGACY_MEMO_PROGRAM_ADDRESS_V3 } from '@solana-program/memo';
import {
  type KeyPairSigner,
  appendTransactionMessageInstruction,
  compileTransaction,
  decompileTransactionMessage,
  generateKeyPairSigner,
  getAddressEncoder,
  getCompiledTransactionMessageDecoder,
  getTransactionDecoder,
  getTransactionEncoder,
  partiallySignTransaction,
  prependTransactionMessageInstructions,
  signBytes,
} from '@solana/kit';
import type { SolanaSignInInput } from '@solana/wallet-standard-features';
import type { BrowserContext } from 'playwright-core';
import { type Profile, type WalletAnswer, type WalletCall, registerInPage } from './page-wallet.ts';

/** The localnet has no Lighthouse program, so the guards go to Memo, which likewise changes nothing. */
export const GUARD_PROGRAM = LEGACY_MEMO_PROGRAM_ADDRESS_V3;

/** The priority fee that it adds. */
export const PRIORITY = { microLamports: 50_000, units: 400_000 };

const utf8 = new TextEncoder();

/** Written from the Sign In With Solana grammar, so that the relay's text is checked against another's. */
function signInText({
  domain = '',
  address = '',
  statement = '',
  uri,
  version,
  chainId,
  nonce,
  issuedAt,
}: SolanaSignInInput) {
  const fields = Object.entries({
    URI: uri,
    Version: version,
    'Chain ID': chainId,
    Nonce: nonce,
    'Issued At': issuedAt,
  });
  const lines = fields.flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []));
  return [`${domain} wants you to sign in with your Solana account:\n${address}`, statement, lines.join('\n')].join(
    '\n\n',
  );
}

function rewrite(transaction: Uint8Array) {
  const message = decompileTransactionMessage(
    getCompiledTransactionMessageDecoder().decode(getTransactionDecoder().decode(transaction).messageBytes),
  );
  const guard = { programAddress: GUARD_PROGRAM, data: utf8.encode('guard'.repeat(8)) };
  // Solana refuses a second limit or price, so a transaction that has one keeps it.
  const own = message.instructions.filter(({ programAddress }) => programAddress === COMPUTE_BUDGET_PROGRAM_ADDRESS);
  const budget = [
    getSetComputeUnitPriceInstruction({ microLamports: PRIORITY.microLamports }),
    getSetComputeUnitLimitInstruction({ units: PRIORITY.units }),
  ].filter(({ data: [tag] }) => !own.some(({ data }) => data?.[0] === tag));
  return compileTransaction(
    appendTransactionMessageInstruction(guard, prependTransactionMessageInstructions([...budget, guard], message)),
  );
}

export class TestWallet {
  readonly profile: Profile;
  /** The account that it shows. */
  key: KeyPairSigner;
  /** Whether its user rejects the prompts to sign. */
  declines = false;
  /** What it has been asked to sign, in order. */
  readonly prompts: WalletCall['method'][] = [];

  private constructor(profile: Profile, key: KeyPairSigner) {
    this.profile = profile;
    this.key = key;
  }

  static async create(profile: Partial<Profile> = {}) {
    return new TestWallet(
      { name: 'Phantom', signs: ['solana:signIn', 'solana:signMessage'], ...profile },
      await generateKeyPairSigner(),
    );
  }

  get address() {
    return this.key.address;
  }

  async install(context: BrowserContext) {
    await context.exposeFunction('askTestWallet', (call: WalletCall) => this.#answer(call));
    await context.addInitScript(registerInPage, this.profile);
  }

  async #answer(call: WalletCall): Promise<WalletAnswer> {
    const answer = {
      address: this.address,
      publicKey: [...getAddressEncoder().encode(this.address)],
      signed: [],
      signature: [],
    };
    if (call.method === 'connect') return answer;
    this.prompts.push(call.method);
    if (this.declines) return { declined: true };
    if (call.method === 'signTransaction') {
      const signed = await partiallySignTransaction([this.key.keyPair], rewrite(Uint8Array.from(call.bytes)));
      return { ...answer, signed: [...getTransactionEncoder().encode(signed)] };
    }
    const message = call.method === 'signIn' ? utf8.encode(signInText(call.input)) : Uint8Array.from(call.bytes);
    return { ...answer, signed: [...message], signature: [...(await signBytes(this.key.keyPair.privateKey, message))] };
  }
}
