// Finds listings, bids and plots with `getProgramAccounts`.
import {
  type Address,
  type Base58EncodedBytes,
  type Decoder,
  fixEncoderSize,
  getAddressEncoder,
  getBase58Decoder,
  getBase64Encoder,
  type GetProgramAccountsApi,
  getUtf8Encoder,
  type ReadonlyUint8Array,
  type Rpc,
} from '@solana/kit';

import * as selda from './generated/index.ts';

export interface Search {
  programAddress?: Address;
  /** For a plot, its deed. */
  mint?: Address;
  /** The seller or the bidder. */
  owner?: Address;
  /** An item's key, or `deed`. For a plot, its area. */
  kind?: string;
}

/** Expired ones included. */
export function findListings(rpc: Rpc<GetProgramAccountsApi>, search: Search = {}) {
  return find(rpc, selda.LISTING_DISCRIMINATOR, selda.getListingDecoder(), search);
}

/** Expired ones included. */
export function findBids(rpc: Rpc<GetProgramAccountsApi>, search: Search = {}) {
  return find(rpc, selda.BID_DISCRIMINATOR, selda.getBidDecoder(), search);
}

export function findPlots(rpc: Rpc<GetProgramAccountsApi>, search: Omit<Search, 'owner'> = {}) {
  return find(rpc, selda.PLOT_DISCRIMINATOR, selda.getPlotDecoder(), search);
}

async function find<T>(
  rpc: Rpc<GetProgramAccountsApi>,
  discriminator: ReadonlyUint8Array,
  decoder: Decoder<T>,
  { programAddress = selda.SELDA_PROGRAM_ADDRESS, mint, owner, kind }: Search,
): Promise<{ address: Address; data: T }[]> {
  const filters = [memcmp(0n, discriminator)];
  if (mint) filters.push(memcmp(2n, getAddressEncoder().encode(mint)));
  if (owner) filters.push(memcmp(34n, getAddressEncoder().encode(owner)));
  if (kind) filters.push(memcmp(66n, fixEncoderSize(getUtf8Encoder(), 24).encode(kind)));
  const found = await rpc.getProgramAccounts(programAddress, { encoding: 'base64', filters }).send();
  return found.map(({ pubkey, account }) => ({
    address: pubkey,
    data: decoder.decode(getBase64Encoder().encode(account.data[0])),
  }));
}

function memcmp(offset: bigint, bytes: ReadonlyUint8Array) {
  return { memcmp: { offset, bytes: getBase58Decoder().decode(bytes) as Base58EncodedBytes, encoding: 'base58' as const } };
}
