// Keeps the present room in step with the relay's notices.
import { effect, signal } from '@preact/signals';
import wasmUrl from '../generated/selda.wasm?url';
import { type NoticeOf, ask, hangUp, on, send } from '../net/connection.ts';
import { areaInfo, download } from '../net/content.ts';
import { account } from '../net/session.ts';
import { toastFailure } from '../ui/toasts.tsx';
import { loadArea } from './area.ts';
import { Engine } from './engine.ts';
import type { SendMove } from './prediction.ts';
import { type Player, Room } from './room.ts';

const RETRY_MS = 3000;

export const room = signal<Room | undefined>(undefined);
export const crowd = signal<NoticeOf<'room:status'> | undefined>(undefined);
/** The room's players, for what must be drawn again as they come and go. */
export const inSight = signal<Player[]>([]);

let engine: Engine;
let areaKey = '';
let queue = Promise.resolve();

export async function loadEngine() {
  engine = await Engine.load(await (await download(wasmUrl)).arrayBuffer());
}

/** For a dungeon or an arena, a party's ready check starts instead. */
export function travel(area: string): Promise<unknown> {
  const kind = areaInfo(area)?.kind;
  return kind === 'dungeon' || kind === 'arena'
    ? ask({ type: 'instance:enter', area }, 'instance:state')
    : ask({ type: 'travel', area }, 'room:assigned');
}

function countHeads() {
  inSight.value = [...(room.peek()?.actors.values() ?? [])].filter((actor) => 'id' in actor);
}

/** Notices that arrive while a map is loading wait their turn. After a failure, reconnecting brings a new snapshot. */
function inTurn(task: (now: number) => void | Promise<void>) {
  const now = performance.now();
  queue = queue
    .then(() => task(now))
    .catch((cause: unknown) => {
      toastFailure(cause);
      setTimeout(hangUp, RETRY_MS);
    });
}

const sendMove: SendMove = (seq, { x, y }, rolls) => send({ type: rolls ? 'combat:dodge' : 'move', seq, dx: x, dy: y });

on('room:assigned', ({ area }) => (areaKey = area));
on('room:status', (status) => {
  crowd.value = status;
  inTurn(() => {
    if (room.value) room.value.isCrowded = status.others > 0;
  });
});
on('presence:snapshot', (snapshot) => {
  const key = areaKey;
  inTurn(async (now) => {
    const area = await loadArea(key);
    if (account.value) room.value = new Room(engine, area, snapshot, now, sendMove);
  });
});
on('land:homes', ({ homes }) => inTurn(() => room.value?.raise(homes)));
on('presence:join', (player) => inTurn(() => room.value?.admit(player, player.tick)));
on('presence:leave', ({ entity }) => inTurn(() => void room.value?.actors.delete(entity)));
for (const type of ['presence:snapshot', 'presence:join', 'presence:leave'] as const)
  on(type, () => inTurn(countHeads));
on('presence:look', (look) =>
  inTurn(() => {
    const actor = room.value?.actors.get(look.entity);
    if (actor && 'look' in actor) actor.look = look;
  }),
);
on('tick', ({ frame }) =>
  inTurn((now) => {
    const tick = engine.decode(frame);
    if (!tick) throw new Error('The game has been updated. Reload the page.');
    room.value?.apply(tick, now);
  }),
);
effect(() => {
  if (!account.value) room.value = crowd.value = undefined;
});
