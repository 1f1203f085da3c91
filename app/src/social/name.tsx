// A player's name that opens their menu, and a click on their figure that does the same.
import { character } from '../net/session.ts';
import { UNITS_PER_TILE, distance } from '../sim/engine.ts';
import { room } from '../sim/presence.ts';
import { showPlayer } from './state.ts';
import './social.css';

/** In pixels of art, under the name plate. */
const FIGURE = { width: 18, height: 26 };
/** With a monster this near, a click is a blow and must not open a window. */
const DANGER = 10 * UNITS_PER_TILE;

/** `tabIndex` -1 is for the chat log, where each name would be one more stop on the way to the input. */
export function Name({ name, tabIndex }: { name: string; tabIndex?: number }) {
  if (name === character.value?.name) return <bdi class="gold">{name}</bdi>;
  return (
    <button type="button" class="person gold" tabIndex={tabIndex} onClick={() => showPlayer(name)}>
      <bdi>{name}</bdi>
    </button>
  );
}

/** Of figures that overlap, the one whose middle is nearest. */
function nameAt(stage: HTMLElement, { clientX, clientY }: MouseEvent) {
  const hits = [...stage.querySelectorAll<HTMLElement>('.plate.player:not(.own) .name')].flatMap((label) => {
    const zoom = Number(label.closest<HTMLElement>('.overlay')?.dataset.zoom ?? 1);
    const { x, width, top, bottom } = (label.parentElement ?? label).getBoundingClientRect();
    const across = Math.abs(clientX - x - width / 2);
    const isHit =
      clientY >= top &&
      clientY <= bottom + FIGURE.height * zoom &&
      across <= (clientY <= bottom ? width : FIGURE.width * zoom) / 2;
    return isHit ? [{ name: label.textContent, away: Math.hypot(across, clientY - bottom) }] : [];
  });
  return hits.sort((a, b) => a.away - b.away)[0]?.name;
}

export function listenForPlayers(stage: HTMLElement) {
  stage.addEventListener('click', (event) => {
    const [here, now] = [room.value, performance.now()];
    const isCalm = here?.monsters().every(({ mover }) => distance(mover.at(now), here.me.mover.at(now)) > DANGER);
    const name = isCalm && nameAt(stage, event);
    if (name) showPlayer(name);
  });
}
