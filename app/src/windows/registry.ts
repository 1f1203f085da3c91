// Every window of the game. A row here gives one its title, and optionally a townsperson. Keys are in input/bindings.ts.
import { signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { Land } from '../land/land.tsx';
import { WorldMap } from '../maps/world-map.tsx';
import { Market } from '../market/market.tsx';
import { Finder } from '../party/finder.tsx';
import { Party } from '../party/window.tsx';
import { Dialogue } from '../quests/dialogue.tsx';
import { Journal } from '../quests/journal.tsx';
import { Settings } from '../settings/window.tsx';
import { Friends } from '../social/friends.tsx';
import { Leaderboards } from '../social/leaderboards.tsx';
import { PlayerMenu } from '../social/player.tsx';
import { Trade } from '../social/trade.tsx';
import { Vault } from '../vault/window.tsx';
import { Bank } from './bank.tsx';
import { Characters } from './characters.tsx';
import { Handover } from './handover.tsx';
import { Inventory } from './inventory.tsx';
import { Menu } from './menu.tsx';
import { Merchant, Stall } from './merchant.tsx';
import { ConnectWallet } from './wallet.tsx';

export interface GameWindow {
  title: string;
  /** A file in `content/sprites/icons`. */
  icon: string;
  view: FunctionComponent;
  /** The `npc` of a map who opens it. */
  npc?: string;
  wide?: boolean;
  /** Titled with the name of the NPC who is being spoken to. */
  spoken?: boolean;
}

const rows = {
  inventory: { title: 'Inventory', icon: 'bag', view: Inventory, wide: true },
  merchant: { title: 'Merchant', icon: 'market', view: Merchant, npc: 'merchant', wide: true },
  stall: { title: 'Stall', icon: 'craft', view: Stall, spoken: true, wide: true },
  dialogue: { title: 'Conversation', icon: 'chat', view: Dialogue, spoken: true },
  journal: { title: 'Journal', icon: 'journal', view: Journal, wide: true },
  bank: { title: 'Bank', icon: 'wallet', view: Bank, npc: 'banker' },
  market: { title: 'Market', icon: 'collection', view: Market, npc: 'broker', wide: true },
  land: { title: 'Land', icon: 'land', view: Land, npc: 'surveyor', wide: true },
  party: { title: 'Party', icon: 'party', view: Party },
  finder: { title: 'Party finder', icon: 'party', view: Finder, npc: 'herald' },
  friends: { title: 'Friends', icon: 'friends', view: Friends },
  player: { title: 'Player', icon: 'friends', view: PlayerMenu },
  trade: { title: 'Trade', icon: 'bag', view: Trade, wide: true },
  leaderboards: { title: 'Leaderboards', icon: 'trophy', view: Leaderboards },
  vault: { title: 'The Vault', icon: 'vault', view: Vault, npc: 'arbiter', wide: true },
  travel: { title: 'Travel', icon: 'map', view: WorldMap, wide: true },
  menu: { title: 'Menu', icon: 'settings', view: Menu },
  settings: { title: 'Settings', icon: 'sound', view: Settings },
  characters: { title: 'Characters', icon: 'heart', view: Characters, wide: true },
  handover: { title: 'Another device', icon: 'map', view: Handover },
  wallet: { title: 'Connect wallet', icon: 'wallet', view: ConnectWallet },
};

export type WindowName = keyof typeof rows;
export const WINDOWS: Record<WindowName, GameWindow> = rows;
export const WINDOW_NAMES = Object.keys(rows) as WindowName[];

export const shownWindow = signal<WindowName | undefined>(undefined);

export function openWindow(name: WindowName) {
  shownWindow.value = name;
}

export function closeWindow() {
  shownWindow.value = undefined;
}
