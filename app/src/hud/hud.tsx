// What frames the world while one plays.
import type { Character } from '../generated/protocol.ts';
import { offered } from '../input/hero.ts';
import { keyName } from '../input/keys.ts';
import { placeName } from '../land/site.ts';
import { Minimap } from '../maps/minimap.tsx';
import { brief } from '../money/amount.ts';
import { catalog } from '../net/content.ts';
import { purse } from '../net/session.ts';
import { Calls } from '../party/calls.tsx';
import { Frames } from '../party/frames.tsx';
import { Coach, Tracker } from '../quests/tracker.tsx';
import { crowd } from '../sim/presence.ts';
import type { Room } from '../sim/room.ts';
import { touch } from '../ui/media.ts';
import { Coins, Gauge } from '../ui/parts.tsx';
import { Portrait } from '../ui/portrait.tsx';
import { VaultCall } from '../vault/call.tsx';
import { Abilities } from './abilities.tsx';
import { Boss } from './boss.tsx';
import { Chat } from './chat.tsx';
import { Dock } from './dock.tsx';
import { Fallen } from './fallen.tsx';
import { Tidings } from './tidings.tsx';
import { TouchControls } from './touch.tsx';

interface Props {
  room: Room;
  character: Character;
}

function Vitals({ room, character }: Props) {
  const { name, level, xp, maxHp } = character;
  const [floor = 0, next] = catalog.levels.slice(level - 1);
  return (
    <section class="vitals panel" aria-label="Your hero">
      <Portrait look={character} scale={2} />
      <div class="stack tight grow">
        <p class="row">
          <bdi class="grow name">{name}</bdi>
          <span class="gold">Lv {level}</span>
        </p>
        <Gauge kind="health" label="Health" value={room.me.hp.value} most={maxHp} />
        <Gauge
          kind="xp"
          label="Experience"
          value={next ? xp - floor : xp}
          most={next ? next - floor : xp}
          words={next ? undefined : 'Highest level'}
        />
      </div>
    </section>
  );
}

function Whereabouts({ room, character }: Props) {
  const { players = 1, others = 0, capacity } = crowd.value ?? {};
  return (
    <section class="whereabouts panel" aria-label="Room and balance">
      <p class="gold" dir="auto">
        {placeName(room)}
      </p>
      <Minimap room={room} hero={character} />
      <p class="tally">
        <span class="dim">
          {capacity ? `${players} of ${capacity} players` : `${players} ${players === 1 ? 'player' : 'players'}`}
          {others > 0 && `, ${others} out of sight`}
        </span>
        <Coins amount={brief(purse.value.balance)} />
      </p>
    </section>
  );
}

function Prompt() {
  const offer = offered.value;
  if (!offer) return null;
  return (
    <button class="prompt" onClick={() => offer.take()}>
      <kbd>{keyName('interact')}</kbd>
      {offer.label}
    </button>
  );
}

/** A button that kept the focus after a click would be pressed by the attack key. */
function keepFocusOnWorld(event: MouseEvent) {
  if (event.target instanceof Element && event.target.closest('button')) event.preventDefault();
}

export function Hud({ room, character }: Props) {
  return (
    <main class="hud" onMouseDown={keepFocusOnWorld}>
      <h1 key={room.area.key} class="arrival">
        {placeName(room)}
      </h1>
      <Fallen room={room} />
      <Tidings />
      <Boss room={room} />
      <Vitals room={room} character={character} />
      <div class="bearings">
        <Whereabouts room={room} character={character} />
        <Tracker room={room} />
      </div>
      <Frames />
      <Calls />
      <Coach room={room} hero={character} />
      <Prompt />
      <VaultCall />
      <Chat />
      <Abilities room={room} character={character} />
      <Dock />
      {touch.value && <TouchControls weapon={character.weapon} />}
    </main>
  );
}
