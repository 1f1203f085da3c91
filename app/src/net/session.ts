// Who is playing: signing in, choosing a character, and getting both back after a lost connection.
import { batch, computed, signal } from '@preact/signals';
import type { Balance, Character, CharacterEdit, Proof, Request, Welcome } from '../generated/protocol.ts';
import { ask, hangUp, isRefusal, on, send } from './connection.ts';
import { inventCharacter, numbered } from './newcomer.ts';
import { stored } from './stored.ts';

const SIGNED_IN_ELSEWHERE = 4001;
const RETRY_MS = { first: 250, longest: 5000 };
const NAME_ATTEMPTS = 6;

const guestToken = stored<string>('localStorage', 'selda.guest');
/** Lets this tab reload without another wallet prompt. */
const tab = stored<{ resumeToken: string; wallet: string | null; character?: string }>(
  'sessionStorage',
  'selda.session',
);

/** Null until signed in; a guest's `wallet` is null. */
export const account = signal<{ wallet: string | null } | null>(null);
export const characters = signal<Character[]>([]);
export const purse = signal<Balance>({ balance: '0', waiting: '0' });
export const link = signal<'online' | 'mending' | 'displaced'>('online');
/** Why the player is back at the title screen, if not by choice. */
export const farewell = signal('');

/** A wallet with no character, or with several, picks one before it plays. */
export const choosing = signal(false);

const playing = signal<string | undefined>(undefined);
export const character = computed(() => characters.value.find(({ id }) => id === playing.value));
export const walletAddress = computed(() => account.value?.wallet ?? null);

/** This socket has proved who it is, and was told that they are playing elsewhere. */
let mayTakeOver = false;

const handoverInAddress = () => new URLSearchParams(location.hash.slice(1)).get('guest');

/** The token of the one-time link that opened the page, until it is used or declined. */
export const handover = signal(handoverInAddress());

addEventListener('hashchange', () => (handover.value = handoverInAddress()));

export function dropHandover() {
  handover.value = null;
  history.replaceState(null, '', location.pathname + location.search);
}

/** Who "Play" would continue as. */
export const returning = () => tab.read()?.wallet ?? (guestToken.read() ? 'guest' : undefined);

on('balance', ({ balance, waiting }) => (purse.value = { balance, waiting }));
on('character:saved', ({ character: saved }) => {
  const known = characters.value.some(({ id }) => id === saved.id);
  characters.value = known
    ? characters.value.map((old) => (old.id === saved.id ? saved : old))
    : [...characters.value, saved];
});
on('auth:success', (welcome) => {
  mayTakeOver = false;
  if (welcome.guestToken) guestToken.write(welcome.guestToken);
  tab.write({ ...tab.read(), resumeToken: welcome.resumeToken, wallet: welcome.wallet });
  batch(() => {
    account.value = { wallet: welcome.wallet };
    characters.value = welcome.characters;
    purse.value = { balance: welcome.balance, waiting: welcome.waiting };
    farewell.value = '';
  });
});
on('closed', ({ code }) => {
  mayTakeOver = false;
  if (!account.value || link.value !== 'online') return;
  if (code === SIGNED_IN_ELSEWHERE) link.value = 'displaced';
  else void mend();
});

function nowPlaying(id: string) {
  const kept = tab.read();
  if (kept) tab.write({ ...kept, character: id });
  playing.value = id;
}

export async function select(id: string) {
  await ask({ type: 'character:select', id }, 'room:assigned');
  nowPlaying(id);
}

export async function saveCharacter(edit: CharacterEdit) {
  const known = new Set(characters.value.map(({ id }) => id));
  const isIt = ({ id }: Character) => (edit.id ? id === edit.id : !known.has(id));
  return (await ask({ type: 'character:update', ...edit }, 'character:saved', (saved) => isIt(saved.character)))
    .character;
}

/** For a name that the player did not choose. */
export async function saveUnderFreeName(edit: CharacterEdit) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await saveCharacter({ ...edit, name: numbered(edit.name ?? '', attempt) });
    } catch (cause) {
      if (!isRefusal(cause, 'NAME_TAKEN') || attempt === NAME_ATTEMPTS) throw cause;
    }
  }
}

/** Goes back into the world where there is no choice to make. Otherwise the character screen shows. */
async function enter(welcome: Welcome) {
  const last = welcome.characters.find(({ id }) => id === tab.read()?.character);
  const [first] = welcome.characters;
  if (welcome.playing) nowPlaying(welcome.playing);
  else if (last) await select(last.id);
  else if (!welcome.wallet) await select((first ?? (await saveUnderFreeName(inventCharacter()))).id);
  else if (first && welcome.characters.length === 1) await select(first.id);
  else choosing.value = true;
}

/** Undefined if the relay does not know the token, which is then forgotten. */
async function present(request: Request, token: { clear(): void }) {
  try {
    return await ask(request, 'auth:success');
  } catch (cause) {
    if (!isRefusal(cause, 'BAD_TOKEN')) throw cause;
    token.clear();
    return undefined;
  }
}

async function resume() {
  const kept = tab.read();
  return kept && present({ type: 'auth:resume', resumeToken: kept.resumeToken }, tab);
}

async function returnAsGuest() {
  const token = guestToken.read();
  return token === undefined ? undefined : present({ type: 'auth:guest', guestToken: token }, guestToken);
}

/** The link is kept only while it may still work. */
async function redeem(token: string) {
  try {
    const welcome = await ask({ type: 'auth:redeem', token }, 'auth:success');
    dropHandover();
    return welcome;
  } catch (cause) {
    if (isRefusal(cause, 'BAD_TOKEN')) dropHandover();
    throw cause;
  }
}

const ENDED = 'Your session has ended. Connect your wallet to sign in again.';

/** Sees a sign-in through. If the player is already playing elsewhere, it waits on `playHere`. */
async function admit(signingIn: () => Promise<Welcome>) {
  try {
    await enter(await signingIn());
    link.value = 'online';
  } catch (cause) {
    if (!isRefusal(cause, 'ALREADY_LOGGED_IN')) throw cause;
    mayTakeOver = true;
    link.value = 'displaced';
  }
}

/** Takes up the guest of a one-time link, else continues this tab's session, else this browser's guest, else starts a new guest. */
export function play() {
  // An earlier try may have signed in and got no further.
  account.value = null;
  hangUp();
  return admit(async () => {
    if (handover.value) return redeem(handover.value);
    const hadWallet = tab.read()?.wallet;
    const resumed = await resume();
    if (hadWallet && !resumed) throw new Error(ENDED);
    return resumed ?? (await returnAsGuest()) ?? ask({ type: 'auth:guest' }, 'auth:success');
  });
}

/** Signs in as a wallet, which adopts this browser's guest. */
export function signIn(proof: Proof) {
  return admit(async () => {
    const welcome = await ask({ type: 'auth:verify', ...proof, guestToken: guestToken.read() }, 'auth:success');
    guestToken.clear();
    return welcome;
  });
}

/** Reconnects until it works, the player turns out to be elsewhere, or the relay no longer knows them. */
async function mend() {
  const mending = () => link.value === 'mending';
  link.value = 'mending';
  for (let wait = RETRY_MS.first; mending(); wait = Math.min(wait * 2, RETRY_MS.longest)) {
    try {
      await admit(async () => {
        const welcome = (await resume()) ?? (walletAddress.value ? undefined : await returnAsGuest());
        if (welcome) return welcome;
        leave(ENDED);
        throw new Error(ENDED);
      });
    } catch (cause) {
      if (isRefusal(cause, 'BANNED')) leave((cause as Error).message);
      hangUp();
      // Spread out, so that a restarted relay is not met by everyone at once.
      await new Promise((resolve) => setTimeout(resolve, wait * (0.5 + Math.random())));
    }
  }
}

/** Takes the game back from another window. */
export async function playHere() {
  if (!mayTakeOver) await mend();
  if (mayTakeOver) await admit(() => ask({ type: 'auth:takeover' }, 'auth:success'));
}

/** Back to the title screen. A guest keeps their identity. */
export function leave(reason = '') {
  send({ type: 'auth:logout' });
  tab.clear();
  batch(() => {
    account.value = null;
    playing.value = undefined;
    choosing.value = false;
    characters.value = [];
    link.value = 'online';
    farewell.value = reason;
  });
  hangUp();
}
