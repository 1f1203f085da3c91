// Fills a hero's party with players who have a socket but no browser, and so cost next to nothing.
import { once } from 'node:events';
import { WebSocket } from 'ws';
import type { Motion, Notice, Request } from '../../app/src/generated/protocol.ts';
import { STILL, TICK_MS, UNITS_PER_TILE, distance } from '../../app/src/sim/engine.ts';
import { PATIENCE_MS, type Player } from './player.ts';
import type { Stack } from './stack.ts';
import { type Career, writeCareer } from './veteran.ts';

const NAMES = ['Alder', 'Bryn', 'Corin', 'Dara'];
const LOOKS = [
  { hero: 'knight', primaryColor: '#c23b4b', accentColor: '#f2c14e' },
  { hero: 'mystic', primaryColor: '#8455c4', accentColor: '#ece4d0' },
  { hero: 'ranger', primaryColor: '#2fa39a', accentColor: '#e07b39' },
  { hero: 'rogue', primaryColor: '#3f6fd1', accentColor: '#e583b0' },
];
/** Weak weapons, so that a boss lasts. */
const GEAR: Career['gear'][] = [
  { weapon: 'training_sword', scroll: 'scroll_bark' },
  { weapon: 'training_spear', scroll: 'scroll_spring', companion: 'pet_owl' },
  { weapon: 'training_spear', scroll: 'scroll_tempest' },
  { weapon: 'training_maul', scroll: 'scroll_mending', companion: 'pet_turtle' },
];
/** In radians from a boss, where each stands. The hero comes from the south. */
const POSTS = [0.3, 2.9, 2.2, 0.9];
const POST_GAP = 2 * UNITS_PER_TILE;
const THINK_MS = 200;
/** In thoughts. */
const EVERY = { blow: 4, scroll: 45, potion: 45 };
const SUFFIXES = ['', 'ic', 'en', 'is', 'a'];

let parties = 0;

class Squire {
  readonly name: string;
  readonly #seat: number;
  readonly #socket: WebSocket;
  readonly #motions = new Map<number, Motion & { heardAt: number }>();
  #entities = { own: -1, boss: -1 };
  #thoughts = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(stack: Stack, seat: number, name: string) {
    this.name = name;
    this.#seat = seat;
    this.#socket = new WebSocket(`${stack.url.replace('http', 'ws')}/ws`);
    this.#socket.on('message', (data: Buffer) => this.#hear(JSON.parse(data.toString()) as Notice));
  }

  #hear(notice: Notice) {
    if (notice.type === 'presence:snapshot') {
      const own = notice.players.find(({ id }) => id === notice.you)?.entity ?? -1;
      this.#entities = { own, boss: notice.monsters[0]?.entity ?? -1 };
    }
    if (notice.type === 'presence:snapshot' || notice.type === 'presence:update')
      for (const motion of [...notice.players, ...notice.monsters])
        this.#motions.set(motion.entity, { ...motion, heardAt: Date.now() });
    this.#socket.emit(`notice ${notice.type}`, notice);
  }

  async hears<Type extends Notice['type']>(type: Type) {
    const [notice] = (await once(this.#socket, `notice ${type}`, { signal: AbortSignal.timeout(PATIENCE_MS) })) as unknown[];
    return notice as Extract<Notice, { type: Type }>;
  }

  send(request: Request) {
    this.#socket.send(JSON.stringify(request));
  }

  async ask<Type extends Notice['type']>(request: Request, answer: Type) {
    if (this.#socket.readyState === WebSocket.CONNECTING) await once(this.#socket, 'open');
    this.send(request);
    return this.hears(answer);
  }

  #place(entity: number) {
    const motion = this.#motions.get(entity);
    const ticks = motion ? (Date.now() - motion.heardAt) / TICK_MS : 0;
    return motion ? { x: motion.x + motion.vx * ticks, y: motion.y + motion.vy * ticks } : STILL;
  }

  #think() {
    const [own, boss, angle] = [this.#place(this.#entities.own), this.#place(this.#entities.boss), POSTS[this.#seat] ?? 0];
    const post = { x: boss.x + Math.cos(angle) * POST_GAP, y: boss.y + Math.sin(angle) * POST_GAP };
    const gap = distance(own, post);
    const pace = gap > UNITS_PER_TILE * 0.7 ? 1 / gap : 0;
    this.send({ type: 'move', seq: ++this.#thoughts, dx: (post.x - own.x) * pace, dy: (post.y - own.y) * pace });
    const isTime = (every: number) => (this.#thoughts + 11 * this.#seat) % every === 0;
    if (gap < POST_GAP && isTime(EVERY.blow)) this.send({ type: 'combat:attack', target: this.#entities.boss });
    if (isTime(EVERY.scroll)) this.send({ type: 'combat:scroll' });
    if (isTime(EVERY.potion)) this.send({ type: 'item:use', item: 'royal_draught' });
  }

  fight() {
    this.#timer = setInterval(() => this.#think(), THINK_MS);
  }

  async close() {
    clearInterval(this.#timer);
    this.#socket.close();
    await once(this.#socket, 'close');
  }
}

async function enlist(stack: Stack, seat: number, career: Career) {
  const name = `${NAMES[seat] ?? ''}${SUFFIXES[parties] ?? parties}`;
  const recruit = new Squire(stack, seat, name);
  const { guestToken } = await recruit.ask({ type: 'auth:guest' }, 'auth:success');
  const { character } = await recruit.ask({ type: 'character:update', name, ...LOOKS[seat] }, 'character:saved');
  await recruit.close();
  await writeCareer(stack, name, career);
  const squire = new Squire(stack, seat, name);
  await squire.ask({ type: 'auth:guest', ...(guestToken && { guestToken }) }, 'auth:success');
  await squire.ask({ type: 'character:select', id: character.id }, 'presence:snapshot');
  return squire;
}

/** Four join the hero, who stands in `town`, and wait for them to be ready for `arena`. */
export async function musterSquires(stack: Stack, hero: Player, town: string, arena: string) {
  const squires = await Promise.all(GEAR.map((gear, seat) => enlist(stack, seat, { area: town, level: 20, gear })));
  const [leader, ...others] = squires as [Squire, ...Squire[]];
  parties++;
  for (const other of others) {
    const invitation = other.hears('party:invited');
    leader.send({ type: 'party:invite', name: other.name });
    await other.ask({ type: 'party:join', partyId: (await invitation).partyId }, 'party:update');
  }
  leader.send({ type: 'party:invite', name: await hero.name() });
  await hero.click('Join');
  await hero.page.getByRole('list', { name: 'Party members' }).waitFor();
  await leader.ask({ type: 'instance:enter', area: arena }, 'instance:state');
  for (const other of others) other.send({ type: 'party:ready', ready: true });
  await hero.sees('4 of 5 ready');
  return {
    /** Once in the arena, they close on its boss and keep striking. */
    fight: () => squires.forEach((squire) => squire.fight()),
    async dismiss() {
      for (const squire of squires) {
        squire.send({ type: 'party:leave' });
        await squire.close();
      }
    },
  };
}
