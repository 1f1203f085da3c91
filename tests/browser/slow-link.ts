// A port on this machine that passes bytes to the relay and back late, as a distant network would.
import { once } from 'node:events';
import { type AddressInfo, type Socket, connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** Each way, so a round trip takes 110 to 190 ms. */
const DELAY_MS = { mean: 75, jitter: 20 };

/** `relay` is asked for at each connection, since the relay must be told of this port as it starts. */
export async function slowLink(relay: () => string) {
  const sockets = new Set<Socket>();
  let thawed: Promise<unknown> = Promise.resolve();

  /** Bytes keep their order, so a late chunk holds up those behind it. */
  function carry(from: Socket, to: Socket) {
    let queue: Promise<unknown> = Promise.resolve();
    const later = (deliver: () => unknown) => {
      const due = sleep(DELAY_MS.mean + (Math.random() * 2 - 1) * DELAY_MS.jitter);
      queue = Promise.all([queue, due, thawed]).then(deliver);
    };
    sockets.add(from);
    from.on('data', (chunk: Buffer) => later(() => to.write(chunk)));
    from.on('close', () => later(() => sockets.delete(from) && to.end()));
    from.on('error', () => to.destroy());
  }

  const server = createServer({ noDelay: true }, (near) => {
    const { hostname, port } = new URL(relay());
    const far = connect({ host: hostname, port: Number(port), noDelay: true });
    carry(near, far);
    carry(far, near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Nothing that is sent during `work` arrives until it ends. */
    stall<Result>(work: () => Promise<Result>) {
      const result = work();
      thawed = Promise.allSettled([result]);
      return result;
    },
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
