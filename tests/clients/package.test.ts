// The TypeScript client as a stranger gets it: packed, bundled, and pointed at another program id.
import assert from 'node:assert/strict';
import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { type Instruction, generateKeyPairSigner, getProgramDerivedAddress } from '@solana/kit';
import { build } from 'vite';
import * as selda from '../../clients/typescript/src/index.ts';
import { run } from './trader.ts';

const ROOT = join(import.meta.dirname, '../..');

interface Idl {
  address: string;
  instructions: { name: string; accounts: { name: string; address?: string }[] }[];
}

test('no instruction keeps an address of the compiled program id when given another', async () => {
  const idl = JSON.parse(await readFile(join(ROOT, 'idl/selda.json'), 'utf8')) as Idl;
  const [signer, { address: programAddress }] = await Promise.all([generateKeyPairSigner(), generateKeyPairSigner()]);
  const key = signer.address;
  const terms = { seldaMint: key, mint: key, seller: key, buyer: signer, maxPrice: 1n };
  const accountsOf = (instruction: Instruction) => instruction.accounts?.map(({ address }) => address) ?? [];
  const usual = accountsOf(await selda.getListingBuyInstructionAsync(terms));
  const moved = accountsOf(await selda.getListingBuyInstructionAsync(terms, { programAddress }));
  const roles = idl.instructions.find(({ name }) => name === 'listing_buy')?.accounts ?? [];
  const changed = roles.filter((_, index) => usual[index] !== moved[index]).map(({ name }) => name);
  assert.deepEqual(changed, ['config', 'listing', 'escrow', 'fees', 'event_authority', 'program']);
  assert.equal(moved[2], (await getProgramDerivedAddress({ programAddress, seeds: ['config'] }))[0]);

  const isOurs = (role: string) => !/_program$|^instructions$|^program$/.test(role);
  for (const { name, accounts } of idl.instructions) {
    const file = `${name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())}.ts`;
    const source = await readFile(join(ROOT, 'clients/typescript/src/generated/instructions', file), 'utf8');
    for (const account of accounts.filter((account) => isOurs(account.name))) {
      assert.ok(!account.address || !source.includes(account.address), `${name}: ${account.name}`);
    }
    assert.doesNotMatch(source, /accounts\.program\.value =\s+"/, name);
  }
});

test('the packed client runs in plain Node, and a bundle keeps only what it uses', async (t) => {
  const folder = await mkdtemp(join(tmpdir(), 'selda-package-'));
  t.after(() => rm(folder, { recursive: true }));
  const installed = join(folder, 'node_modules/@selda/client');
  await mkdir(installed, { recursive: true });
  await symlink(join(ROOT, 'node_modules/@solana'), join(folder, 'node_modules/@solana'));
  const pack = ['pack', '--silent', '--pack-destination', folder];
  const { stdout: archive } = await run('npm', pack, { cwd: join(ROOT, 'clients/typescript') });
  await run('tar', ['-xzf', join(folder, archive.trim()), '-C', installed, '--strip-components=1']);

  const entry = join(folder, 'main.mjs');
  await writeFile(entry, "import { findConfigPda } from '@selda/client'; console.log((await findConfigPda())[0]);");
  assert.equal((await run(process.execPath, [entry])).stdout.trim(), (await selda.findConfigPda())[0]);

  const lib = { entry, formats: ['es' as const], fileName: () => 'bundle.js' };
  await build({ root: folder, configFile: false, logLevel: 'silent', build: { lib, rolldownOptions: { external: /^@solana/ } } });
  const { length } = await readFile(join(folder, 'dist/bundle.js'));
  assert.ok(length < 1_000, `${length} bytes`);
});
