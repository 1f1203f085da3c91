// Plans each of the Exchange's transactions. Part of the wallet chunk.
import { getTokenSize } from '@solana-program/token';
import { address, isAddress } from '@solana/kit';
import * as selda from '../../../clients/typescript/src/index.ts';
import type { BidView, Holding, ListingView } from '../generated/protocol.ts';
import { fromUnits, toUnits } from '../money/amount.ts';
import { ask } from '../net/connection.ts';
import { player, read, rpc, sendPrepared } from '../wallet/transact.ts';
import { SIGNATURE_FEE, deal, nftCost, opening, program, rent, seldaMint, settings, signer } from './deal.ts';

export type Wanted = { mint: string } | { kind: string; quantity: number };

const DAY = 86_400;

const expiry = (days: number) => (days ? Math.floor(Date.now() / 1000) + days * DAY : 0);
const listingRent = () => rent(selda.getListingSize(), getTokenSize());
const holding = ({ mint, account }: Holding) => ({ mint: address(mint), held: account ? address(account) : undefined });

function proceeds(price: bigint, feeBps: number) {
  const fee = (price * BigInt(feeBps)) / 10_000n;
  return `When it sells you get ${fromUnits(price - fee)} SELDA, after the Exchange's fee of ${feeBps / 100}%.`;
}

/** A voucher locks its piece, so it is asked for only once the player has seen the cost. */
export async function mint(piece: string, minted: (mint: string) => void) {
  const note = 'The piece becomes an NFT in your wallet. You can still equip it.';
  // The relay's signature on the voucher is charged like the wallet's.
  return deal({ spent: (await nftCost()) + SIGNATURE_FEE, note }, async (progress) => {
    const voucher = await ask({ type: 'item:mint', item: piece }, 'item:voucher');
    const signature = await sendPrepared(voucher.transaction, progress);
    minted(voucher.mint);
    return signature;
  });
}

export async function burn(nft: Holding) {
  const note =
    'The NFT is destroyed, and some of its rent returns to you. The item joins your bag once Solana has finalized that.';
  return deal({ note }, [await selda.getItemBurnInstructionAsync({ owner: signer(), ...holding(nft) }, program())]);
}

export async function list(nft: Holding, price: bigint, days: number, buyer: string) {
  if (buyer && !isAddress(buyer)) throw new Error("The buyer must be a wallet's address. Leave it empty for anyone.");
  const terms = { price, expiresAt: expiry(days), buyer: buyer ? address(buyer) : null };
  const [held, { feeBps }] = await Promise.all([listingRent(), settings()]);
  return deal({ held, note: `${proceeds(price, feeBps)} It leaves your wallet while it is listed.` }, [
    await selda.getListingCreateInstructionAsync({ seller: signer(), ...holding(nft), ...terms }, program()),
  ]);
}

export async function reprice(listing: ListingView, price: bigint) {
  const mint = address(listing.mint);
  const [at] = await selda.findListingPda({ mint }, program());
  const found = await read({ send: () => selda.fetchMaybeListing(rpc, at) });
  if (!found.exists) throw new Error('That listing has been sold or taken down.');
  return deal({ note: proceeds(price, found.data.feeBps) }, [
    await selda.getListingRepriceInstructionAsync({ seller: signer(), mint, price }, program()),
  ]);
}

async function closing(nft: string) {
  const mint = address(nft);
  const close = await selda.getListingCloseInstructionAsync({ closer: signer(), seller: player(), mint }, program());
  return { instructions: [close], spent: await opening(player(), mint), freed: await listingRent() };
}

export async function delist(listing: ListingView) {
  const { instructions, ...terms } = await closing(listing.mint);
  return deal({ ...terms, note: 'It returns to your wallet.' }, instructions);
}

export async function buy(listing: ListingView) {
  const [mint, seller, pay] = [address(listing.mint), address(listing.seller), toUnits(listing.price)];
  const [spent, advanced] = await Promise.all([opening(player(), mint), opening(seller, seldaMint())]);
  const accounts = { buyer: signer(), seller, mint, seldaMint: seldaMint() };
  return deal({ pay, spent, advanced, note: 'If the seller raises the price first, nothing is bought.' }, [
    await selda.getListingBuyInstructionAsync({ ...accounts, maxPrice: pay }, program()),
  ]);
}

export async function bid(wanted: Wanted, price: bigint, days: number) {
  const target: selda.BidTarget =
    'mint' in wanted ? { __kind: 'Nft', mint: address(wanted.mint) } : { __kind: 'Kind', minRarity: 0, ...wanted };
  const nft = target.__kind === 'Nft' ? (await selda.findNftPda(target, program()))[0] : undefined;
  const quantity = BigInt('quantity' in wanted ? wanted.quantity : 1);
  const [id = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  const held = (await rent(selda.getBidSize())) + quantity * (await rent(getTokenSize()));
  const note =
    'The bid holds the SELDA until it is filled or you cancel. Some of its SOL opens an account for each NFT that you get.';
  const terms = { id, target, price, expiresAt: expiry(days) };
  return deal({ pay: price * quantity, held, note }, [
    await selda.getBidCreateInstructionAsync({ bidder: signer(), nft, seldaMint: seldaMint(), ...terms }, program()),
  ]);
}

export async function repriceBid(old: BidView, price: bigint) {
  const more = (price - toUnits(old.price)) * BigInt(old.quantity);
  const accounts = { bidder: signer(), bid: address(old.address), seldaMint: seldaMint() };
  return deal({ ...(more > 0n ? { pay: more } : { get: -more }), spent: await opening(player(), seldaMint()) }, [
    await selda.getBidRepriceInstructionAsync({ ...accounts, price }, program()),
  ]);
}

export async function cancelBid(old: BidView) {
  const accounts = { closer: signer(), bidder: player(), bid: address(old.address), seldaMint: seldaMint() };
  const [{ value: freed }, spent] = await Promise.all([
    read(rpc.getBalance(accounts.bid)),
    opening(player(), seldaMint()),
  ]);
  return deal({ get: toUnits(old.price) * BigInt(old.quantity), spent, freed }, [
    await selda.getBidCloseInstructionAsync(accounts, program()),
  ]);
}

/** A listed NFT is taken down in the same transaction, so it stays listed if the bid refuses it. */
export async function accept(taken: BidView, nft: Holding) {
  const [bidder, get] = [address(taken.bidder), toUnits(taken.price) - toUnits(taken.fee)];
  const [first, purse, advanced] = await Promise.all([
    nft.listed ? closing(nft.mint) : { instructions: [], spent: 0n, freed: 0n },
    opening(player(), seldaMint()),
    opening(bidder, address(nft.mint)),
  ]);
  const accounts = { seller: signer(), bidder, bid: address(taken.address), seldaMint: seldaMint(), ...holding(nft) };
  const note = `That is after the Exchange's fee of ${taken.fee} SELDA. If the bid is lowered first, nothing is sold.`;
  return deal({ get, spent: first.spent + purse, freed: first.freed, advanced, note }, [
    ...first.instructions,
    await selda.getBidAcceptInstructionAsync({ ...accounts, minProceeds: get }, program()),
  ]);
}
