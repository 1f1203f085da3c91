// The Vault's window: its lobby and records, or the duel in hand.
import './vault.css';
import './chamber.css';
import { useState } from 'preact/hooks';
import type { VaultBoard } from '../generated/protocol.ts';
import { areaInfo, downloadJson } from '../net/content.ts';
import { room } from '../sim/presence.ts';
import { Choice, Icon, NameForm } from '../ui/parts.tsx';
import { Loaded, type Loading, Status, useLoading, useTask } from '../ui/task.tsx';
import { Invitation } from './call.tsx';
import { challenge, joinQueue, stage } from './duel.ts';
import { Factions, Leaderboard, Profile } from './records.tsx';
import { Choosing, Reveal, Void, Waiting } from './stage.tsx';
import { ACTIONS, signed, titled, tone } from './words.ts';

function Payoffs({ payoffs }: Pick<VaultBoard, 'payoffs'>) {
  return (
    <table class="vault-payoffs well">
      <caption class="unseen">Your Vault score</caption>
      <tr>
        <th scope="col">You</th>
        {ACTIONS.map((action) => (
          <th key={action} scope="col">
            They {action}
          </th>
        ))}
      </tr>
      {ACTIONS.map((action, own) => (
        <tr key={action}>
          <th scope="row">
            <span class="row">
              <Icon name={action} />
              {titled(action)}
            </span>
          </th>
          {payoffs[own]?.map((payoff, other) => (
            <td key={other} class={tone(payoff)}>
              {signed(payoff)}
            </td>
          ))}
        </tr>
      ))}
    </table>
  );
}

function Entrance({ board }: { board: VaultBoard }) {
  const task = useTask();
  return (
    <div class="vault-entrance">
      <div class="stack">
        <p>
          The door takes two keys. You hold one, and a stranger the other. Each of you chooses in secret, before the
          clock runs out.
        </p>
        {areaInfo(room.value?.area.key)?.kind === 'hub' ? (
          <>
            <button class="primary large" onClick={() => task.run(joinQueue)}>
              Find a duel
            </button>
            <NameForm label="Or a friend, by name" task={task} submit={challenge}>
              <button>Challenge</button>
            </NameForm>
          </>
        ) : (
          <p class="gold">Travel to the Marketplace to duel.</p>
        )}
        <Status of={task} />
      </div>
      <div class="stack">
        <Payoffs payoffs={board.payoffs} />
        <p class="dim">Trust raises your reputation and Betray lowers it. Silence is never better than a move.</p>
      </div>
    </div>
  );
}

const TABS = { Duel: Entrance, Profile, Leaders: Leaderboard, Factions };

function Lobby({ board }: { board: Loading<VaultBoard> }) {
  const [tab, setTab] = useState<keyof typeof TABS>('Duel');
  const options = (Object.keys(TABS) as (keyof typeof TABS)[]).map((value) => ({ value, label: value }));
  const Tab = TABS[tab];
  return (
    <>
      <Choice legend="The Vault" kind="tabs" options={options} chosen={tab} choose={setTab} />
      <Loaded from={board}>{(loaded) => <Tab board={loaded} />}</Loaded>
    </>
  );
}

export function Vault() {
  const now = stage.value;
  const board = useLoading(() => downloadJson<VaultBoard>('/api/vault'), [now.is === 'lobby']);
  return (
    <>
      <Invitation />
      {now.is === 'lobby' && <Lobby board={board} />}
      {now.is === 'queue' && (
        <Waiting title="Seeking a keyholder">{now.count} in the queue. If nobody comes, the Arbiter will.</Waiting>
      )}
      {now.is === 'challenging' && (
        <Waiting title="Challenge sent">
          Waiting for <bdi>{now.challenge.to}</bdi> to answer.
        </Waiting>
      )}
      {now.is === 'duel' && !now.result && <Choosing key={now.roomId} duel={now} payoffs={board.value?.payoffs} />}
      {now.is === 'duel' && now.result && <Reveal result={now.result} commitment={now.commitment} />}
      {now.is === 'void' && <Void />}
    </>
  );
}
