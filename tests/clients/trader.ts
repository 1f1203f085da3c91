// A wallet that gets its NFTs as a player does, from the relay, and has a keypair file for other programs.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { on, once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Address, address, createKeyPairSignerFromBytes, getBase58Decoder, signBytes } from '@solana/kit';
import { Connection, Keypair, Transaction } from '@solana/web3.js';
import { WebSocket } from 'ws';
import type { Stack } from '../browser/stack.ts';

export const run = promisify(execFile);
const SELDA = process.env.SELDA_BIN ?? join(import.meta.dirname, '../../selda');

export class Trader {
  readonly keypair = Keypair.generate();
  readonly address = address(this.keypair.publicKey.toBase58());
  readonly file: string;
  readonly connection: Connection;
  readonly #stack: Stack;

  private constructor(stack: Stack, folder: string) {
    this.#stack = stack;
    this.file = join(folder, `${this.address}.json`);
    this.connection = new Connection(stack.config.rpcUrl, 'confirmed');
  }

  static async funded(stack: Stack, folder: string, selda: string) {
    const trader = new Trader(stack, folder);
    await writeFile(trader.file, JSON.stringify([...trader.keypair.secretKey]));
    await stack.run('faucet', trader.address, selda);
    return trader;
  }

  /** Runs `selda market`, and gives the mint that it reports. */
  async market(...words: string[]) {
    const flags = ['--json', '--url', this.#stack.config.rpcUrl, '--keypair', this.file];
    const { stdout } = await run(SELDA, ['market', ...words, ...flags]);
    return (JSON.parse(stdout) as { mint: Address }).mint;
  }

  /** Makes a character, and mints each item from its inventory. */
  async mint(...items: string[]) {
    const socket = new WebSocket(`${this.#stack.url.replace('http', 'ws')}/ws`);
    const frames = on(socket, 'message');
    const ask = async (request: object, type: string) => {
      socket.send(JSON.stringify(request));
      for (;;) {
        const [data] = (await frames.next()).value as [Buffer];
        const frame = JSON.parse(data.toString()) as Record<string, unknown>;
        if (frame.type === type) return frame;
        assert.ok(!frame.error, JSON.stringify(frame));
      }
    };
    try {
      await once(socket, 'open');
      const wallet = this.address;
      const { message } = await ask({ type: 'auth:challenge', wallet }, 'auth:challenge');
      const { privateKey } = (await createKeyPairSignerFromBytes(this.keypair.secretKey)).keyPair;
      const signature = getBase58Decoder().decode(await signBytes(privateKey, Buffer.from(message as string)));
      await ask({ type: 'auth:verify', wallet, message, signature }, 'auth:success');
      const { character } = await ask({ type: 'character:update', name: wallet.slice(0, 12) }, 'character:saved');
      await ask({ type: 'character:select', id: (character as { id: string }).id }, 'room:assigned');
      const mints = [];
      for (const item of items) {
        await this.#stack.run('admin', 'give', wallet, item);
        const voucher = await ask({ type: 'item:mint', item }, 'item:voucher');
        await this.#send(Transaction.from(Buffer.from(voucher.transaction as string, 'base64')));
        mints.push(address(voucher.mint as string));
      }
      return mints;
    } finally {
      socket.close();
    }
  }

  async #send(transaction: Transaction) {
    transaction.sign(this.keypair);
    const signature = await this.connection.sendRawTransaction(transaction.serialize());
    const lifetime = await this.connection.getLatestBlockhash();
    assert.equal((await this.connection.confirmTransaction({ signature, ...lifetime })).value.err, null);
  }
}
