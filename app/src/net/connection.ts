// The socket to the relay: notices out to listeners, and requests paired with their answers.
import type { Code, Notice, Refusal, Request } from '../generated/protocol.ts';

export type NoticeOf<Type extends Notice['type']> = Extract<Notice, { type: Type }>;

/** The relay said no. The message is written for players. */
export class Refused extends Error {
  readonly code: Code;

  constructor(refusal: Refusal) {
    super(refusal.message);
    this.code = refusal.error;
  }
}

export const isRefusal = (cause: unknown, code: Code) => cause instanceof Refused && cause.code === code;

/** No answer came, so the request may or may not have taken effect. */
export class Unanswered extends Error {}

/** What the socket itself reports, beside the relay's notices. */
type Signal =
  | { type: 'tick'; frame: Uint8Array }
  | { type: 'closed'; code: number }
  /** A refusal that no `ask` was waiting for. */
  | ({ type: 'refused' } & Refusal);

type Heard = Notice | Signal;

interface Question {
  request: Request['type'];
  answer(notice: Notice): boolean;
  fail(cause: Error): void;
}

const ANSWER_MS = 20_000;
/** A socket is pinged after one silent interval, and given up after two. */
const HEARTBEAT_MS = 4000;
const CLOSED_ABNORMALLY = 1006;

const listeners = new Map<Heard['type'], Set<(heard: Heard) => void>>();
const questions = new Set<Question>();
let socket: WebSocket | undefined;
let heartbeat: number | undefined;
let silentIntervals = 0;

/** Listens for one type of notice, across reconnections. Returns the way to stop. */
export function on<Type extends Heard['type']>(type: Type, listener: (heard: Extract<Heard, { type: Type }>) => void) {
  const set = listeners.get(type) ?? new Set();
  listeners.set(type, set.add(listener as (heard: Heard) => void));
  return () => void set.delete(listener as (heard: Heard) => void);
}

function emit(heard: Heard) {
  listeners.get(heard.type)?.forEach((listener) => listener(heard));
}

function receive({ data }: MessageEvent<string | ArrayBuffer>) {
  silentIntervals = 0;
  if (typeof data !== 'string') {
    emit({ type: 'tick', frame: new Uint8Array(data) });
    return;
  }
  const notice = JSON.parse(data) as Notice;
  if (notice.type === 'error' || notice.type === 'auth:error') {
    const asked = [...questions].find((question) => question.request === notice.request);
    if (asked) asked.fail(new Refused(notice));
    else emit({ ...notice, type: 'refused' });
    return;
  }
  emit(notice);
  for (const question of questions) if (question.answer(notice)) break;
}

function open() {
  const opening = new WebSocket(`${location.origin.replace('http', 'ws')}/ws`, 'selda.bin');
  opening.binaryType = 'arraybuffer';
  opening.onmessage = receive;
  opening.onclose = ({ code }) => hangUp(code);
  silentIntervals = 0;
  heartbeat = window.setInterval(() => {
    silentIntervals += 1;
    if (silentIntervals === 2) send({ type: 'ping' });
    else if (silentIntervals > 2) hangUp();
  }, HEARTBEAT_MS);
  return opening;
}

/** Lets go of the socket at once: on a dead network its close event can take minutes. */
export function hangUp(code = CLOSED_ABNORMALLY) {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = undefined;
  clearInterval(heartbeat);
  for (const question of questions)
    question.fail(new Unanswered('The game server cannot be reached. Try again in a moment.'));
  emit({ type: 'closed', code });
}

/** Sends an intent that is worthless later, so it is dropped while there is no socket. */
export function send(request: Request) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

/** Sends a request, and resolves with the next notice of type `reply` that `matches`. Only signing in opens a socket. */
export function ask<Type extends Notice['type']>(
  request: Request,
  reply: Type,
  matches: (notice: NoticeOf<Type>) => boolean = () => true,
) {
  return new Promise<NoticeOf<Type>>((resolve, reject) => {
    if (request.type.startsWith('auth:')) socket ??= open();
    else if (socket?.readyState !== WebSocket.OPEN)
      throw new Unanswered('You are offline. Try again once the game has reconnected.');

    const settle = () => {
      clearTimeout(timer);
      questions.delete(question);
    };
    const question: Question = {
      request: request.type,
      answer(notice) {
        if (notice.type !== reply || !matches(notice as NoticeOf<Type>)) return false;
        settle();
        resolve(notice as NoticeOf<Type>);
        return true;
      },
      fail(cause) {
        settle();
        reject(cause);
      },
    };
    const timer = setTimeout(
      () => question.fail(new Unanswered('The game server did not answer. Try again.')),
      ANSWER_MS,
    );
    questions.add(question);
    if (socket.readyState === WebSocket.OPEN) send(request);
    else socket.addEventListener('open', () => send(request));
  });
}
