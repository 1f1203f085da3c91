// Plans the purchase of a plot, and the work on its home. Part of the wallet chunk.
import { getSetComputeUnitLimitInstruction } from '@solana-program/compute-budget';
import { address, getBase16Encoder } from '@solana/kit';
import * as selda from '../../../clients/typescript/src/index.ts';
import type { Home, PlotView } from '../generated/protocol.ts';
import { deal, nftCost, program, seldaMint, settings, signer } from '../market/deal.ts';
import { readHoldings } from '../market/reads.ts';
import { toUnits } from '../money/amount.ts';
import { player, read, rpc } from '../wallet/transact.ts';

export type Design = Pick<Home, 'name' | 'primaryColor' | 'accentColor'>;

/** Metaplex needs more than a transaction's default. */
const MINT_UNITS = 350_000;

const plotAddress = async (number: number) => (await selda.findPlotPda({ number }, program()))[0];

function colors({ primaryColor, accentColor }: Design) {
  const rgb = (color: string) => getBase16Encoder().encode(color.slice(1));
  return { primary: rgb(primaryColor), accent: rgb(accentColor) };
}

async function holding(number: number) {
  const deed = (await readHoldings(player())).find(({ plot }) => plot === number);
  if (!deed?.account) throw new Error("This plot's deed is not in your wallet.");
  return { holder: signer(), plot: await plotAddress(number), deed: address(deed.mint), held: address(deed.account) };
}

/** What each tier costs over the one below, from the first. */
export const homeCosts = async () => (await settings()).homeCosts;

export async function buyPlot({ number, price }: PlotView) {
  const [at, pay] = [await plotAddress(number), toUnits(price)];
  const { deed, deedsIssued } = (await read({ send: () => selda.fetchPlot(rpc, at) })).data;
  const accounts = { buyer: signer(), seldaMint: seldaMint(), burnedDeed: deedsIssued ? deed : undefined };
  return deal({ pay, spent: await nftCost(), note: 'Its deed is minted into your wallet, as an NFT.' }, [
    getSetComputeUnitLimitInstruction({ units: MINT_UNITS }),
    await selda.getPlotBuyInstructionAsync({ ...accounts, number, deedIndex: deedsIssued, maxPrice: pay }, program()),
  ]);
}

export async function build(number: number, design: Design) {
  const [accounts, [pay = 0n]] = await Promise.all([holding(number), homeCosts()]);
  const terms = { seldaMint: seldaMint(), name: design.name, colors: colors(design), maxCost: pay };
  return deal({ pay, note: 'The home goes with the deed if you sell it.' }, [
    await selda.getHomeBuildInstructionAsync({ ...accounts, ...terms }, program()),
  ]);
}

/** Takes a home up one tier. */
export async function upgrade({ plot, tier }: Home) {
  const [accounts, costs] = await Promise.all([holding(plot), homeCosts()]);
  const terms = { seldaMint: seldaMint(), tier: tier + 1, maxCost: costs[tier] ?? 0n };
  return deal({ pay: terms.maxCost }, [
    await selda.getHomeUpgradeInstructionAsync({ ...accounts, ...terms }, program()),
  ]);
}

/** Renames and recolours in one transaction. */
export async function restyle({ plot }: Home, design: Design) {
  const accounts = await holding(plot);
  return deal({}, [
    await selda.getHomeRenameInstructionAsync({ ...accounts, name: design.name }, program()),
    await selda.getHomeRecolorInstructionAsync({ ...accounts, colors: colors(design) }, program()),
  ]);
}
