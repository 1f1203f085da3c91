// The stage of a duel: the door, and the two who stand before it.
import type { ComponentChildren } from 'preact';
import { looped, sheets, spriteUrl } from '../art/sheets.ts';
import type { DuelSide, Duellist } from '../generated/protocol.ts';
import { character } from '../net/session.ts';
import { Icon } from '../ui/parts.tsx';
import { Portrait } from '../ui/portrait.tsx';
import { signed, titled, tone } from './words.ts';

function Arbiter() {
  const { x = 0, y = 0, w = 0, h = 0 } = sheets.atlas.frames[looped('npc/arbiter', 0)]?.frame ?? {};
  return <div class="arbiter" style={{ '--x': x, '--y': y, '--w': w, '--h': h, '--sheet': sheets.atlas.image.width }} />;
}

interface SeatProps {
  place: 'left' | 'right';
  who: { name: string; character: Omit<NonNullable<Duellist['character']>, 'faction'> | null };
  sealed?: boolean;
  side?: DuelSide;
}

export function Seat({ place, who, sealed, side }: SeatProps) {
  const shown = side?.action ?? 'forfeit';
  return (
    <div class={`seat ${place}`} data-action={side && shown} data-outcome={side && tone(side.payoff)}>
      {(side ?? sealed) && (
        <div class="card">
          <p class="back" aria-hidden={Boolean(side)}>
            <Icon name="sealed" />
            Sealed
          </p>
          {side && (
            <p class="face">
              <Icon name={shown} />
              {titled(shown)}
            </p>
          )}
        </div>
      )}
      <div class="figure">{who.character ? <Portrait look={who.character} scale={4} facing="side" /> : <Arbiter />}</div>
      {side && <p class={`payoff ${tone(side.payoff)}`}>{signed(side.payoff)}</p>}
      <bdi class="who">{who.name}</bdi>
    </div>
  );
}

interface Props extends Pick<SeatProps, 'sealed' | 'side'> {
  act: 'waiting' | 'choosing' | 'reveal';
  /** Whether the door rolls aside. */
  opens?: boolean;
  children?: ComponentChildren;
}

/** The player is always on the left. */
export function Chamber({ act, opens, sealed, side, children }: Props) {
  const own = character.value;
  return (
    <div class={`vault-chamber ${act} ${opens ? 'opens' : ''}`}>
      <img class="hoard" src={spriteUrl('vault/hoard.png')} alt="" />
      <img class="door" src={spriteUrl('vault/door.png')} alt="" />
      {own && <Seat place="left" who={{ name: own.name, character: own }} sealed={sealed} side={side} />}
      {children}
    </div>
  );
}
