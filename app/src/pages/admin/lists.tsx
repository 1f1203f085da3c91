// The admin's lists: who is online, held claims, reports, mutes and bans, and the record.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { FiledReport } from '../../generated/protocol.ts';
import { Form } from '../../ui/parts.tsx';
import { Loaded } from '../../ui/task.tsx';
import { Selda, When, grouped } from '../frame.tsx';
import { PAGE, useView } from './desk.ts';
import { OrderButton } from './order.tsx';

function Rows({ none, children }: { none: string; children: ComponentChildren[] }) {
  return children.length ? <ul class="rows">{children}</ul> : <p class="empty">{none}</p>;
}

function Row({ actions, children }: { actions?: ComponentChildren; children: ComponentChildren }) {
  return (
    <li class="well">
      <div class="stack tight grow">{children}</div>
      {actions && <div class="actions">{actions}</div>}
    </li>
  );
}

const Account = ({ wallet }: { wallet: string | null }) => (
  <p class={wallet ? 'dim address' : 'dim'}>{wallet ?? 'Guest'}</p>
);

const More = ({ rows, which }: { rows: unknown[]; which: string }) =>
  rows.length >= PAGE ? <p class="dim">These are the {which}. There may be more.</p> : null;

export function Online() {
  const [[typed, find], setSearch] = useState(['', '']);
  return (
    <>
      <Form class="row end" submit={() => setSearch([typed, typed])}>
        <label class="field grow">
          Part of a name or wallet
          <input
            type="text"
            value={typed}
            onInput={({ currentTarget: { value } }) => setSearch([value, value && find])}
          />
        </label>
        <button>Find</button>
      </Form>
      <Loaded from={useView({ view: 'online', find })}>
        {({ total, players }) => (
          <>
            {total > 0 && (
              <p class="dim">
                {total} {find ? 'found' : 'online'}
                {total > players.length && `, of whom ${players.length} are shown`}
              </p>
            )}
            <Rows none={find ? 'Nobody online fits that.' : 'Nobody is playing.'}>
              {players.map(({ player, wallet, name, level, area, node, muted }) => {
                const whom = { about: name ?? wallet ?? 'a guest', given: { player } };
                const actions = [muted ? 'unmute' : 'mute', 'ban'] as const;
                return (
                  <Row
                    key={player}
                    actions={actions.map((action) => (
                      <OrderButton action={action} {...whom} />
                    ))}
                  >
                    <p>
                      <bdi class="gold">{name ?? 'Choosing a character'}</bdi>{' '}
                      {name && `Lv ${level ?? ''}, ${area ?? ''}`} <small>node {node}</small>{' '}
                      {muted && <span class="bad">muted</span>}
                    </p>
                    <Account wallet={wallet} />
                  </Row>
                );
              })}
            </Rows>
          </>
        )}
      </Loaded>
    </>
  );
}

export function Held() {
  return (
    <Loaded from={useView({ view: 'held' })}>
      {({ holds }) => (
        <>
          <Rows none="No claim is waiting for review.">
            {holds.map(({ id, at, wallet, amount, reason, evidence }) => (
              <Row
                key={id}
                actions={(['release', 'forfeit'] as const).map((action) => (
                  <OrderButton action={action} about={`${grouped(amount)} SELDA of ${wallet}`} given={{ id }} />
                ))}
              >
                <p>
                  <Selda amount={amount} />, held because {reason}.{' '}
                  <small>
                    <When at={at} />
                  </small>
                </p>
                <p>{evidence}</p>
                <Account wallet={wallet} />
              </Row>
            ))}
          </Rows>
          <More rows={holds} which="oldest" />
        </>
      )}
    </Loaded>
  );
}

function Report({ id, at, reporter, player, name, offence, note, lines, resolution }: FiledReport) {
  const actions = [
    ...(['mute', 'ban'] as const).map((action) => <OrderButton action={action} about={name} given={{ player }} />),
    <OrderButton action="resolve" about={`the report of ${name}`} given={{ id }} />,
  ];
  return (
    <Row actions={resolution === null && actions}>
      <p>
        <bdi class="gold">{name}</bdi> for <span class="bad">{offence}</span>{' '}
        <small>
          by <bdi>{reporter ?? 'a player with no character'}</bdi>, <When at={at} />
        </small>
      </p>
      {note && (
        <p>
          “<bdi>{note}</bdi>”
        </p>
      )}
      {resolution !== null && <p class="good">Resolved: {resolution}</p>}
      {lines.length ? (
        <details>
          <summary>What they said ({lines.length})</summary>
          {lines.map((line) => (
            <p>
              <small>
                <When at={line.at} /> [{line.scope}] <bdi>{line.name}</bdi>:
              </small>{' '}
              <bdi>{line.text}</bdi>
            </p>
          ))}
        </details>
      ) : (
        <p class="dim">They had said nothing.</p>
      )}
    </Row>
  );
}

export function Reports() {
  const [resolved, setResolved] = useState(false);
  return (
    <>
      <label class="check">
        <input type="checkbox" checked={resolved} onChange={() => setResolved(!resolved)} />
        Show the resolved ones instead
      </label>
      <Loaded from={useView({ view: 'reports', resolved })}>
        {({ reports }) => (
          <>
            <Rows none={resolved ? 'No report has been resolved.' : 'No report is open.'}>
              {reports.map((report) => (
                <Report key={report.id} {...report} />
              ))}
            </Rows>
            <More rows={reports} which={resolved ? 'latest' : 'oldest'} />
          </>
        )}
      </Loaded>
    </>
  );
}

export function Sanctions() {
  return (
    <Loaded from={useView({ view: 'sanctions' })}>
      {({ sanctions }) => (
        <>
          <Rows none="Nobody is muted or banned.">
            {sanctions.map(({ player, wallet, name, kind, why, expiresAt }) => (
              <Row
                key={player + kind}
                actions={
                  <OrderButton
                    action={kind === 'ban' ? 'unban' : 'unmute'}
                    about={name ?? wallet ?? 'a guest'}
                    given={{ player }}
                  />
                }
              >
                <p>
                  <bdi class="gold">{name ?? 'No character'}</bdi>{' '}
                  <span class="bad">
                    {kind === 'ban' ? 'banned' : 'muted'} {expiresAt ? ['until ', <When at={expiresAt} />] : 'for good'}
                  </span>
                </p>
                <p dir="auto">{why}</p>
                <Account wallet={wallet} />
              </Row>
            ))}
          </Rows>
          <More rows={sanctions} which="newest" />
        </>
      )}
    </Loaded>
  );
}

export function Record() {
  const [before, setBefore] = useState<number | null>(null);
  return (
    <Loaded from={useView({ view: 'record', before })}>
      {({ entries }) => (
        <>
          <Rows none="Nothing is on the record here.">
            {entries.map(({ id, at, who, what, why }) => (
              <Row key={id}>
                <p>{what}</p>
                {why && <p class="gold">Why: {why}</p>}
                <p class="dim">
                  <When at={at} />, by {who}
                </p>
              </Row>
            ))}
          </Rows>
          <div class="actions">
            {before !== null && <button onClick={() => setBefore(null)}>Newest</button>}
            {entries.length >= PAGE && <button onClick={() => setBefore(entries.at(-1)?.id ?? null)}>Older</button>}
          </div>
        </>
      )}
    </Loaded>
  );
}
