// The admin's session, and their requests to the relay.
import { signal } from '@preact/signals';
import type {
  AdminOrder,
  AdminSession,
  AdminView,
  FiledReport,
  HeldClaim,
  Period,
  Proof,
  RecordEntry,
  Roll,
  Sanction,
} from '../../generated/protocol.ts';
import type { NoticeOf } from '../../net/connection.ts';
import { stored } from '../../net/stored.ts';
import { useRefreshed } from '../frame.tsx';

interface Views {
  online: Roll;
  held: { holds: HeldClaim[] };
  reports: { reports: FiledReport[] };
  sanctions: { sanctions: Sanction[] };
  history: { periods: Period[] };
  record: { entries: RecordEntry[] };
}

/** The most rows that the relay sends of a list. */
export const PAGE = 200;
const REFRESH_SECONDS = 5;

const kept = stored<AdminSession>('sessionStorage', 'selda.admin');
export const session = signal(kept.read());
/** Why the admin is signed out, if not by choice. */
export const farewell = signal('');
/** What the last action did. Each new one has the lists read again. */
export const done = signal<{ what: string } | undefined>(undefined);

function end(reason: string) {
  kept.clear();
  session.value = done.value = undefined;
  farewell.value = reason;
}

async function post<Answer>(step: string, body: object) {
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${session.value?.token ?? ''}` };
  const response = await fetch(`/api/admin/${step}`, { method: 'POST', headers, body: JSON.stringify(body) }).catch(
    () => {
      throw new Error('The server cannot be reached. Check your connection and try again.');
    },
  );
  if (response.ok) return (await response.json()) as Answer;
  const { error = `The server answered ${response.status}.` } = (await response.json().catch(() => ({}))) as {
    error?: string;
  };
  if (session.value && [401, 403].includes(response.status)) end(error);
  throw new Error(error);
}

export const challenge = (wallet: string) => post<NoticeOf<'auth:challenge'>>('challenge', { wallet });

export async function signIn(proof: Proof) {
  session.value = await post<AdminSession>('sign-in', proof);
  kept.write(session.value);
}

export const signOut = () => post('sign-out', {}).finally(() => end(''));

export async function act(order: AdminOrder) {
  done.value = await post<{ what: string }>('act', order);
}

export const useView = <View extends AdminView>(view: View, seconds = REFRESH_SECONDS) =>
  useRefreshed(() => post<Views[View['view']]>('view', view), seconds, [JSON.stringify(view), done.value]);
