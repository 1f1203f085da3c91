// Other people's clients, and our own TypeScript one, against a running `selda dev`.
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import anchor from '@anchor-lang/core';
import * as metaplex from '@metaplex-foundation/mpl-token-metadata';
import { publicKey, some, unwrapOption } from '@metaplex-foundation/umi';
import { createUmi } from '@metaplex-foundation/umi-bundle-defaults';
import { type Address, getBase58Encoder, signature } from '@solana/kit';
import { PublicKey } from '@solana/web3.js';
import * as selda from '../../clients/typescript/src/index.ts';
import { Stack } from '../browser/stack.ts';
import { Trader, run } from './trader.ts';

const ROOT = join(import.meta.dirname, '../..');
const SELDA = 1_000_000n;
let stack: Stack;
let folder: string;

before(async () => {
  folder = await mkdtemp(join(tmpdir(), 'selda-clients-'));
  stack = await Stack.start();
});

after(async () => {
  await stack.remove();
  await rm(folder, { recursive: true });
});

async function holds(trader: Trader, mint: Address) {
  const { value } = await stack.rpc.getTokenAccountsByOwner(trader.address, { mint }, { encoding: 'jsonParsed' }).send();
  return value.some(({ account }) => account.data.parsed.info.tokenAmount.amount === '1');
}

test("Metaplex's client reads an item and a deed as verified members of the collection", async () => {
  const owner = await Trader.funded(stack, folder, '5000');
  const [item] = await owner.mint('thorn_blade');
  const [plot] = await selda.findPlots(stack.rpc);
  assert.ok(item && plot);
  const deed = await owner.market('buy-plot', String(plot.data.number), '--max-price', '5000');

  const umi = createUmi(stack.config.rpcUrl, 'confirmed').use(metaplex.mplTokenMetadata());
  const collection = await metaplex.fetchDigitalAsset(umi, publicKey((await selda.findCollectionPda())[0]));
  assert.ok(unwrapOption(collection.metadata.collectionDetails));
  const assets = await metaplex.fetchAllDigitalAssetByOwner(umi, publicKey(owner.address));
  for (const [mint, name] of [
    [item, 'Thorn Blade'],
    [deed, `Selda Plot ${plot.data.number}`],
  ]) {
    const asset = assets.find((asset) => asset.publicKey.toString() === mint);
    assert.ok(asset?.edition?.isOriginal, name);
    assert.deepEqual(asset.metadata.collection, some({ verified: true, key: collection.publicKey }));
    assert.deepEqual(asset.metadata.tokenStandard, some(metaplex.TokenStandard.NonFungible));
    assert.deepEqual([asset.metadata.name, asset.mint.supply, asset.edition.maxSupply], [name, 1n, some(0n)]);
    assert.equal((await metaplex.fetchJsonMetadata(umi, asset.metadata.uri)).name, name);
  }
});

test("Anchor's client lists, buys, bids and sells from the IDL alone", async () => {
  const [seller, buyer] = await Promise.all([Trader.funded(stack, folder, '0'), Trader.funded(stack, folder, '50')]);
  const [mint] = await seller.mint('boar_spear');
  assert.ok(mint);
  const idl = JSON.parse(await readFile(join(ROOT, 'idl/selda.json'), 'utf8')) as anchor.Idl;
  const call = (trader: Trader, name: string, values: unknown[], accounts: Record<string, Address | null>) => {
    const wallet = new anchor.Wallet(trader.keypair);
    const provider = new anchor.AnchorProvider(trader.connection, wallet, { commitment: 'confirmed' });
    const method = new anchor.Program(idl, provider).methods[name];
    assert.ok(method, name);
    const keys = Object.entries(accounts).map(([role, key]) => [role, key && new PublicKey(key)] as const);
    return method(...values)
      .accounts(Object.fromEntries(keys) as Record<string, PublicKey>)
      .rpc();
  };
  const Big = anchor.BN as new (value: number) => unknown;

  await call(seller, 'listingCreate', [new Big(20_000_000), new Big(0), null], { mint });
  await assert.rejects(call(buyer, 'listingBuy', [new Big(19_999_999)], { mint }), /The price is above your maximum/);
  await call(buyer, 'listingBuy', [new Big(20_000_000)], { mint });
  assert.ok(await holds(buyer, mint));
  assert.deepEqual([await stack.tokens(seller.address), await stack.tokens(buyer.address)], [19_500_000n, 30n * SELDA]);

  const target = { kind: { kind: [...Buffer.from('boar_spear'.padEnd(24, '\0'))], minRarity: 0, quantity: 2 } };
  await call(seller, 'bidCreate', [new Big(7), target, new Big(4_000_000), new Big(0)], { nft: null });
  const [open] = await selda.findBids(stack.rpc, { owner: seller.address });
  assert.ok(open);
  await call(buyer, 'bidAccept', [new Big(3_900_000)], { bid: open.address, mint });
  await call(seller, 'bidClose', [], { bid: open.address });
  assert.ok(await holds(seller, mint));
  assert.deepEqual([await stack.tokens(seller.address), await stack.tokens(buyer.address)], [15_500_000n, 33_900_000n]);
});

test('the TypeScript example buys the floor, and the client reads its event and a bid', async () => {
  const [seller, buyer] = await Promise.all([Trader.funded(stack, folder, '0'), Trader.funded(stack, folder, '50')]);
  const [dear, cheap] = await seller.mint('oakheart_maul', 'oakheart_maul');
  assert.ok(dear && cheap);
  await Promise.all([seller.market('list', dear, '10'), seller.market('list', cheap, '8')]);

  const { rpcUrl } = stack.config;
  const websocketUrl = `ws://127.0.0.1:${Number(new URL(rpcUrl).port) + 1}`;
  const example = join(ROOT, 'clients/typescript/examples/buy-floor.ts');
  const words = ['--import', 'tsx', example, rpcUrl, websocketUrl, buyer.file, 'oakheart_maul', '12'];
  const { stdout } = await run(process.execPath, words, { cwd: ROOT });
  assert.ok(await holds(buyer, cheap));
  const left = await selda.findListings(stack.rpc, { owner: seller.address });
  assert.deepEqual(
    left.map(({ data }) => [data.mint, data.kind, data.price]),
    [[dear, 'oakheart_maul', 10n * SELDA]],
  );

  const options = { encoding: 'json', maxSupportedTransactionVersion: 0 } as const;
  const landed = await stack.rpc.getTransaction(signature(stdout.trim()), options).send();
  const calls = landed?.meta?.innerInstructions?.flatMap(({ instructions }) => instructions) ?? [];
  const events = calls.flatMap(({ data }) => selda.decodeEvent(getBase58Encoder().encode(data)) ?? []);
  const [order] = await selda.findListingPda({ mint: cheap });
  const sale = { order, intoBid: false, mint: cheap, kind: 'oakheart_maul', rarity: 2, price: 8n * SELDA, fee: 200_000n };
  assert.deepEqual(events, [{ name: 'Sold', data: { ...sale, seller: seller.address, buyer: buyer.address } }]);

  await buyer.market('bid', 'Oakheart Maul', '3', '--quantity', '2');
  const [bid] = await selda.findBids(stack.rpc, { kind: 'oakheart_maul' });
  assert.ok(bid);
  assert.deepEqual([bid.address, bid.data.quantity], [(await selda.findBidPda(bid.data))[0], 2]);
  assert.equal((await selda.findCollectionPda())[0], stack.config.collection);
});
