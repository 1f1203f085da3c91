// The Selda program from TypeScript. Every builder and finder takes `{ programAddress }` as its last argument.
export * from './generated/index.ts';
export * from './generated/refusals.ts';
export type { SeldaEvent } from './generated/events.ts';
export * from './events.ts';
export * from './search.ts';
