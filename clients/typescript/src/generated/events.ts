// Generated from the IDL by generate.ts. Do not edit.
import * as types from "./types/index.ts";

export type SeldaEvent =
  | { name: "AdminChanged"; data: types.AdminChanged }
  | { name: "AdminProposed"; data: types.AdminProposed }
  | { name: "BaseUriChanged"; data: types.BaseUriChanged }
  | { name: "BidClosed"; data: types.BidClosed }
  | { name: "BidPlaced"; data: types.BidPlaced }
  | { name: "BidRepriced"; data: types.BidRepriced }
  | { name: "Claimed"; data: types.Claimed }
  | { name: "CollectionCreated"; data: types.CollectionCreated }
  | { name: "Delisted"; data: types.Delisted }
  | { name: "Deposited"; data: types.Deposited }
  | { name: "FeesSwept"; data: types.FeesSwept }
  | { name: "HomeChanged"; data: types.HomeChanged }
  | { name: "Initialized"; data: types.Initialized }
  | { name: "ItemBurned"; data: types.ItemBurned }
  | { name: "ItemMinted"; data: types.ItemMinted }
  | { name: "Listed"; data: types.Listed }
  | { name: "ListingRepriced"; data: types.ListingRepriced }
  | { name: "MetadataRefreshed"; data: types.MetadataRefreshed }
  | { name: "PauseChanged"; data: types.PauseChanged }
  | { name: "PlotBought"; data: types.PlotBought }
  | { name: "PlotOffered"; data: types.PlotOffered }
  | { name: "RelayRotated"; data: types.RelayRotated }
  | { name: "SettingsChanged"; data: types.SettingsChanged }
  | { name: "SettingsProposed"; data: types.SettingsProposed }
  | { name: "Sold"; data: types.Sold }
  | { name: "WithdrawalCancelled"; data: types.WithdrawalCancelled }
  | { name: "WithdrawalRequested"; data: types.WithdrawalRequested }
  | { name: "Withdrawn"; data: types.Withdrawn };

/** Reads an event's fields, given its discriminator in hexadecimal. An event of a later release reads as none. */
export function decodeEventFields(discriminator: string, fields: Uint8Array): SeldaEvent | undefined {
  switch (discriminator) {
    case "e8221fe23e121372":
      return { name: "AdminChanged", data: types.getAdminChangedDecoder().decode(fields) };
    case "81f9e2e3c7526ef3":
      return { name: "AdminProposed", data: types.getAdminProposedDecoder().decode(fields) };
    case "f1e97ef1db5cc742":
      return { name: "BaseUriChanged", data: types.getBaseUriChangedDecoder().decode(fields) };
    case "22a32cac1742feed":
      return { name: "BidClosed", data: types.getBidClosedDecoder().decode(fields) };
    case "8735b053c1456c3d":
      return { name: "BidPlaced", data: types.getBidPlacedDecoder().decode(fields) };
    case "a3919aa5f849c9cc":
      return { name: "BidRepriced", data: types.getBidRepricedDecoder().decode(fields) };
    case "d9c07b486c96f821":
      return { name: "Claimed", data: types.getClaimedDecoder().decode(fields) };
    case "45a74c8eb6b7e98b":
      return { name: "CollectionCreated", data: types.getCollectionCreatedDecoder().decode(fields) };
    case "7f349af0e6905757":
      return { name: "Delisted", data: types.getDelistedDecoder().decode(fields) };
    case "6f8d1a2da1236439":
      return { name: "Deposited", data: types.getDepositedDecoder().decode(fields) };
    case "60da73884aaacaac":
      return { name: "FeesSwept", data: types.getFeesSweptDecoder().decode(fields) };
    case "1f4d85a503528ed4":
      return { name: "HomeChanged", data: types.getHomeChangedDecoder().decode(fields) };
    case "d0d573627352c9d1":
      return { name: "Initialized", data: types.getInitializedDecoder().decode(fields) };
    case "9ba2fccbed54f920":
      return { name: "ItemBurned", data: types.getItemBurnedDecoder().decode(fields) };
    case "c66396615b22b3f6":
      return { name: "ItemMinted", data: types.getItemMintedDecoder().decode(fields) };
    case "f3ad88c37df10c63":
      return { name: "Listed", data: types.getListedDecoder().decode(fields) };
    case "5ccd59d6be67b93a":
      return { name: "ListingRepriced", data: types.getListingRepricedDecoder().decode(fields) };
    case "e8d5a0cb668fe702":
      return { name: "MetadataRefreshed", data: types.getMetadataRefreshedDecoder().decode(fields) };
    case "eebcd54e86d1b2da":
      return { name: "PauseChanged", data: types.getPauseChangedDecoder().decode(fields) };
    case "96760f04c95f1725":
      return { name: "PlotBought", data: types.getPlotBoughtDecoder().decode(fields) };
    case "bef52992e05819e7":
      return { name: "PlotOffered", data: types.getPlotOfferedDecoder().decode(fields) };
    case "cf8ed55e52f42349":
      return { name: "RelayRotated", data: types.getRelayRotatedDecoder().decode(fields) };
    case "f9cfa302756f1dd6":
      return { name: "SettingsChanged", data: types.getSettingsChangedDecoder().decode(fields) };
    case "56d6c7d2f0e6afc4":
      return { name: "SettingsProposed", data: types.getSettingsProposedDecoder().decode(fields) };
    case "cdcbd2ca600bc00a":
      return { name: "Sold", data: types.getSoldDecoder().decode(fields) };
    case "77afcf50baede509":
      return { name: "WithdrawalCancelled", data: types.getWithdrawalCancelledDecoder().decode(fields) };
    case "4bcf150ca0669637":
      return { name: "WithdrawalRequested", data: types.getWithdrawalRequestedDecoder().decode(fields) };
    case "1459dfc6c27cdb0d":
      return { name: "Withdrawn", data: types.getWithdrawnDecoder().decode(fields) };
    default:
      return undefined;
  }
}
