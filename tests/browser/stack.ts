// Runs `selda dev` in a folder of its own, and talks to its command line and its chain.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtemp, readFile, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { TOKEN_PROGRAM_ADDRESS, fetchMaybeToken, findAssociatedTokenPda } from '@solana-program/token';
import { type Address, address, createSolanaRpc } from '@solana/kit';
import type { PublicConfig } from '../../app/src/generated/protocol.ts';

export const SELDA = process.env.SELDA_BIN ?? fileURLToPath(new URL('../../selda', import.meta.url));
const TARGET = fileURLToPath(new URL('../../target', import.meta.url));
const LOCALNET = join(process.env.SELDA_BIN ? dirname(SELDA) : join(TARGET, 'debug'), 'selda-localnet');
const CACHE = process.env.SELDA_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'selda');
const POSTGRES = process.env.SELDA_POSTGRES ?? join(CACHE, 'conda/bin');
const SLOT_MS = '100';

export class Stack {
  url = '';
  /** What it has written to standard error. */
  log = '';
  config!: PublicConfig;
  readonly #data: string;
  readonly #options: string[];
  #process: ChildProcess | undefined;

  private constructor(data: string, options: string[]) {
    this.#data = data;
    this.#options = options;
  }

  /** `options` are for `selda dev`. */
  static async start(...options: string[]) {
    const data = await mkdtemp(join(tmpdir(), 'selda-browser-'));
    // Under root, Postgres runs as another user.
    await chmod(data, 0o755);
    const stack = new Stack(data, options);
    try {
      await stack.resume();
    } catch (cause) {
      await stack.remove();
      throw cause;
    }
    return stack;
  }

  /** Starts it, on the port that it had before. */
  async resume() {
    const port = this.url ? new URL(this.url).port : '0';
    const words = ['dev', '--data', this.#data, '--port', port, '--slot-ms', SLOT_MS, ...this.#options];
    const child = spawn(SELDA, words, { stdio: ['ignore', 'pipe', 'pipe'] });
    this.#process = child;
    child.stderr.on('data', (chunk: Buffer) => (this.log += chunk.toString()));
    this.url = await new Promise((resolve, reject) => {
      createInterface(child.stdout).on('line', (line) => {
        const [url] = /http:\/\/[\w.]+:\d+/.exec(line) ?? [];
        if (url) resolve(url);
      });
      child.on('error', reject);
      child.on('close', () => reject(new Error(`selda dev ended before it was ready:\n${this.log}`)));
    });
    this.config = (await (await fetch(`${this.url}/api/config`)).json()) as PublicConfig;
  }

  async halt() {
    const child = this.#process;
    if (child?.kill()) await once(child, 'exit');
  }

  /** Stops the relay and Postgres, and runs the same chain by itself while `work` lasts. Then all of it is back. */
  async withoutRelay(work: () => Promise<unknown>) {
    await this.halt();
    const programs = process.env.SELDA_PROGRAMS ?? join(TARGET, 'deploy');
    const words = ['--data', join(this.#data, 'chain'), '--programs', programs, '--port', '0', '--slot-ms', SLOT_MS];
    const chain = spawn(LOCALNET, words, { stdio: ['pipe', 'pipe', 'ignore'] });
    const ended = once(chain, 'close');
    try {
      const [rpcUrl] = (await Promise.race([once(createInterface(chain.stdout), 'line'), ended])) as unknown[];
      if (typeof rpcUrl !== 'string') throw new Error('The localnet ended before it was ready.');
      this.config = { ...this.config, rpcUrl };
      await work();
    } finally {
      chain.stdin.end();
      await ended;
      await this.resume();
    }
  }

  async remove() {
    await this.halt();
    await rm(this.#data, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Runs a command against this stack, such as `admin grant`. Rejects if it fails. */
  async run(...words: string[]) {
    return (await promisify(execFile)(SELDA, [...words, '--data', this.#data])).stdout;
  }

  /** Runs statements in its Postgres. The relay reads a character only as its player signs in. */
  async sql(statements: string) {
    const read = (name: string) => readFile(join(this.#data, 'postgres', name), 'utf8');
    const port = (await read('data/postmaster.pid')).split('\n')[3] ?? '';
    await promisify(execFile)(
      join(POSTGRES, 'psql'),
      ['-h', '127.0.0.1', '-p', port, '-U', 'selda', '-c', statements],
      {
        env: { ...process.env, PGPASSWORD: (await read('password')).trim() },
      },
    );
  }

  get rpc() {
    return createSolanaRpc(this.config.rpcUrl);
  }

  /** What the wallet's token account holds, in millionths. */
  async tokens(owner: Address) {
    const [account] = await findAssociatedTokenPda({
      owner,
      mint: address(this.config.seldaMint),
      tokenProgram: TOKEN_PROGRAM_ADDRESS,
    });
    const token = await fetchMaybeToken(this.rpc, account);
    return token.exists ? token.data.amount : 0n;
  }

  async lamports(owner: Address) {
    return (await this.rpc.getBalance(owner).send()).value;
  }
}
