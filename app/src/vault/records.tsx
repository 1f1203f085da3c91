// What the Vault remembers: the player's profile, the leaderboards and the factions.
import { useState } from 'preact/hooks';
import type { DuelResult, Season, VaultBoard, VaultProfile, VaultRank } from '../generated/protocol.ts';
import { downloadJson, itemName } from '../net/content.ts';
import { character } from '../net/session.ts';
import { Choice, Coins, Facts, Icon } from '../ui/parts.tsx';
import { Loaded, useLoading } from '../ui/task.tsx';
import { Share } from './share.tsx';
import { signed, titled, tone } from './words.ts';

const day = (seconds: number) => new Date(seconds * 1000).toLocaleDateString('en', { day: 'numeric', month: 'long' });

function PastDuel({ duel: { roomId, you, opponent, endedAt } }: { duel: DuelResult }) {
  const [own, other] = [you.action ?? 'forfeit', opponent.action ?? 'forfeit'];
  return (
    <li>
      <Icon name={own} />
      <p class="grow">
        <bdi>{opponent.name}</bdi>
        <br />
        <small>
          {titled(own)} vs {other}, {day(endedAt)}
        </small>
      </p>
      <span class={tone(you.payoff)}>{signed(you.payoff)}</span>
      <Share label="Share" path={`duel/${roomId}`} about={`The duel with ${opponent.name}`} />
    </li>
  );
}

export function Profile({ board }: { board: VaultBoard }) {
  const id = character.value?.id ?? '';
  const loading = useLoading(() => downloadJson<VaultProfile>(`/api/vault/profiles/${id}`), [id]);
  return (
    <Loaded from={loading}>
      {({ name, character: { faction }, history, ...record }) => (
        <>
          <div class="vault-record">
            <div class="well stack badge">
              <Icon name={faction} />
              <p>
                <bdi class="gold">{name}</bdi> of the {titled(faction)}
              </p>
              <div class="row">
                <Share label="Share badge" path={`badge/${id}`} />
                {record.bestStreak > 0 && <Share label="Share streak" path={`streak/${id}`} />}
              </div>
            </div>
            <div class="well">
              <Facts
                of={{
                  'Vault score': record.vaultScore,
                  Reputation: record.reputation,
                  Duels: record.duels,
                  Streak: record.streak,
                  'Best streak': record.bestStreak,
                  'Season rating': signed(record.rating),
                  'Rated duels': `${record.ratedDuels} of ${board.season.qualifyingDuels} needed`,
                }}
              />
            </div>
          </div>
          {history.length === 0 && <p class="empty">Your duels will be listed here.</p>}
          <ol class="list" aria-label="Latest duels">
            {history.map((duel) => (
              <PastDuel key={duel.roomId} duel={duel} />
            ))}
          </ol>
        </>
      )}
    </Loaded>
  );
}

function Ranks({ ranks, points }: { ranks: VaultRank[]; points: string }) {
  if (ranks.length === 0) return <p class="empty">Nobody is on this board yet.</p>;
  return (
    <ol class="list vault-ranks" aria-label={points}>
      {ranks.map((rank, place) => (
        <li key={rank.name}>
          <span class="place">{place + 1}</span>
          <Icon name={rank.faction} />
          <p class="grow">
            <bdi>{rank.name}</bdi>{' '}
            <small>
              {rank.duels} {rank.duels === 1 ? 'duel' : 'duels'}
            </small>
          </p>
          {rank.prize !== '0' && <Coins amount={rank.prize} />}
          <span class="points">{rank.points}</span>
        </li>
      ))}
    </ol>
  );
}

function Terms({ season, ratedLevel }: { season: Season; ratedLevel: number }) {
  return (
    <p class="well">
      Season {season.number} ends on {day(season.endsAt)}. Play {season.qualifyingDuels} rated duels to earn a{' '}
      <span class="epic">{itemName('vault_keepsake')}</span>; the best ten who do, and are above 0, share{' '}
      <Coins amount={season.purse} />. A duel is rated when the queue pairs two wallets
      {ratedLevel > 1 && ` of level ${ratedLevel} or more`} for the first time in a season.
    </p>
  );
}

export function Leaderboard({ board: { season, lastSeason, scores, ratedLevel } }: { board: VaultBoard }) {
  const boards = {
    'This season': season.leaders,
    ...(lastSeason && { 'Last season': lastSeason.leaders }),
    'Vault score': scores,
  };
  const [shown, show] = useState<keyof typeof boards>('This season');
  const options = (Object.keys(boards) as (keyof typeof boards)[]).map((value) => ({ value, label: value }));
  return (
    <>
      <Choice legend="Board" kind="tabs" options={options} chosen={shown} choose={show} />
      {shown === 'This season' && <Terms season={season} ratedLevel={ratedLevel} />}
      <Ranks ranks={boards[shown] ?? []} points={shown} />
    </>
  );
}

export function Factions({ board }: { board: VaultBoard }) {
  const own = character.value?.reputation ?? NaN;
  return (
    <>
      {board.factions.map(({ key, name, motto, lore, reputation: [least, most] }) => (
        <article key={key} class={`well row vault-lore ${own >= least && own <= most ? 'own' : ''}`}>
          <Icon name={key} />
          <div class="stack tight grow">
            <h3>
              <span class="gold">{name}</span>{' '}
              <small>
                · Reputation {least} to {most}
                {own >= least && own <= most && `; yours is ${own}`}
              </small>
            </h3>
            <p>“{motto}”</p>
            <p class="dim">{lore}</p>
          </div>
        </article>
      ))}
    </>
  );
}
