// Decides which screen shows.
import { Banner } from '../hud/banner.tsx';
import { Hud } from '../hud/hud.tsx';
import { shortAddress } from '../money/amount.ts';
import { character, choosing, leave, walletAddress } from '../net/session.ts';
import { room } from '../sim/presence.ts';
import { Status } from '../ui/task.tsx';
import { Characters } from '../windows/characters.tsx';
import { WindowHost } from '../windows/host.tsx';
import { Logo, Title } from './title.tsx';

export function Splash({ failure }: { failure?: string }) {
  return (
    <main class="screen title">
      <Logo />
      <Status of={{ status: failure ? { tone: 'bad', text: failure } : { tone: 'busy', text: 'Loading…' } }} />
      {failure && <button onClick={() => location.reload()}>Try again</button>}
    </main>
  );
}

function Chooser() {
  return (
    <main class="screen">
      <div class="window panel wide">
        <header>
          <h1>Your character</h1>
          <button title={`Signed in as ${shortAddress(walletAddress.value ?? '')}`} onClick={() => leave()}>
            Sign out
          </button>
        </header>
        <div class="body stack">
          <Characters />
        </div>
      </div>
    </main>
  );
}

export function Game() {
  return (
    <>
      {room.value && character.value ? (
        <Hud room={room.value} character={character.value} />
      ) : choosing.value ? (
        <Chooser />
      ) : (
        <Title />
      )}
      <Banner />
      <WindowHost />
    </>
  );
}
