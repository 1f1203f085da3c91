// The peer: a Colyseus server with the least of rules. It has no walls, fights or database. Prints its port.
import { Room, Server } from '@colyseus/core';
import { $refId, Encoder, schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';

const TICK_MS = 50;
const SIZE = 16_384;
const WALK = 64;
const STROLL = 16;

// The hub's whole state must fit.
Encoder.BUFFER_SIZE = 64 * 1024;

const Player = schema({ x: t.uint16(), y: t.uint16(), seq: t.uint16(), name: t.string() }, 'Player');
const Monster = schema({ x: t.uint16(), y: t.uint16() }, 'Monster');
const State = schema({ players: t.map(Player), monsters: t.array(Monster) }, 'State');

const below = (limit) => Math.floor(Math.random() * limit);
const within = (place) => Math.max(0, Math.min(SIZE, Math.round(place)));

function steer(body, dx, dy, speed) {
  const scale = speed / Math.max(1, Math.hypot(dx, dy));
  body.vx = dx * scale;
  body.vy = dy * scale;
}

function advance(body) {
  if (body.vx) body.x = within(body.x + body.vx);
  if (body.vy) body.y = within(body.y + body.vy);
}

/** As the relay's monsters roam: a stroll of one or two seconds, then a rest of two to four. */
function roam(monster) {
  if (--monster.ticksLeft <= 0) {
    const rests = Boolean(monster.vx || monster.vy);
    const angle = Math.random() * 2 * Math.PI;
    steer(monster, Math.cos(angle), Math.sin(angle), rests ? 0 : STROLL);
    monster.ticksLeft = rests ? 40 + below(40) : 20 + below(20);
  }
  advance(monster);
}

class Hub extends Room {
  state = new State();
  patchRate = TICK_MS;

  messages = {
    move: (client, [seq, dx, dy]) => {
      const player = this.state.players.get(client.sessionId);
      player.seq = seq;
      steer(player, dx, dy, WALK);
    },
  };

  onCreate() {
    this.setTimestep(() => {
      this.state.players.forEach(advance);
      this.state.monsters.forEach(roam);
    }, TICK_MS);
  }

  onJoin(client, { name }) {
    const player = new Player({ x: SIZE / 2, y: SIZE / 2, seq: 0, name });
    this.state.players.set(client.sessionId, player);
    // How patches name this player, so that a bot need not decode the whole state.
    client.send('you', String(player[$refId]));
  }

  onLeave(client) {
    this.state.players.delete(client.sessionId);
  }
}

class Field extends Hub {
  maxClients = 5;

  onCreate() {
    super.onCreate();
    for (let count = 0; count < 8; count++) {
      const monster = new Monster({ x: below(SIZE), y: below(SIZE) });
      monster.ticksLeft = below(80);
      this.state.monsters.push(monster);
    }
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define('hub', Hub);
server.define('field', Field);
await server.listen(0, '127.0.0.1');
process.stdout.write(`${transport.server.address().port}\n`);
