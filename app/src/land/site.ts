// Where things stand on a plot, and the ways into a home and out of it.
import type { Home } from '../generated/protocol.ts';
import { ask } from '../net/connection.ts';
import { areaInfo } from '../net/content.ts';
import { character } from '../net/session.ts';
import { type MapObject, thingsOf, toPixels } from '../sim/area.ts';
import { type Point, distance } from '../sim/engine.ts';
import { room } from '../sim/presence.ts';
import type { Room } from '../sim/room.ts';
import { toastFailure } from '../ui/toasts.tsx';
import { showPlot } from './choice.ts';

export const TIERS = ['Cottage', 'House', 'Manor'];
/** The name of the gate that leads out of a home. */
export const OUTSIDE = 'outside';

export const TILE = 16;
/** In pixels. The relay allows a little more, since it sees the hero late. */
const DOORSTEP = 22;

/** The foot of a home's door, in pixels. The relay's walls are the two rows of tiles above it. */
export const doorOf = ({ x, y, width, height }: MapObject): Point => ({ x: x + width / 2, y: y + height - TILE });

export const homeOn = (homes: Home[], plot: MapObject) => homes.find((home) => home.plot === Number(plot.name));

export const isHome = ({ area }: Room) => areaInfo(area.key)?.kind === 'home';

/** An area's name, or that of the home which the room is inside. */
export const placeName = (here: Room) =>
  (isHome(here) ? here.homes.value[0]?.name : undefined) ?? areaInfo(here.area.key)?.name;

let outdoors: string | undefined;

room.subscribe((here) => {
  if (!here || !isHome(here)) outdoors = here?.area.key;
});

/** The area that a gate leads to. After a reload inside a home, the character is saved as standing at its door. */
export const beyond = (gate: string) => (gate === OUTSIDE ? (outdoors ?? character.value?.area ?? gate) : gate);

/** What the interact key does before a door, or before the sign of a bare plot. */
export function doorstepOffer(here: Room, at: Point) {
  const isNear = ({ x, y }: Point) => distance(toPixels(at), { x, y: y + TILE / 2 }) <= DOORSTEP;
  const plot = thingsOf(here.area, 'plot').find((thing) => isNear(doorOf(thing)));
  if (!plot) return undefined;
  const [number, home] = [Number(plot.name), homeOn(here.homes.peek(), plot)];
  const enter = () => void ask({ type: 'home:enter', plot: number }, 'room:assigned').catch(toastFailure);
  return home
    ? { key: `home ${number} ${home.name}`, label: `Enter ${home.name}`, take: enter }
    : { key: `plot ${number}`, label: `Look at plot ${number}`, take: () => showPlot(number) };
}
