// Pages within a window: one laid over another, and the pages of a long list.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Loaded } from '../ui/task.tsx';
import { useLive } from './reads.ts';

export const ROWS = 8;

/** Hides its children, with all their state, while `over` shows. The focus goes there and comes back. */
export function Covered({ by: over, children }: { by: ComponentChildren; children: ComponentChildren }) {
  const [under, above] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const opener = useRef<HTMLElement | undefined>(undefined);
  const isCovered = Boolean(over);
  useLayoutEffect(() => {
    if (isCovered) {
      opener.current ??= under.current ?? undefined;
      above.current?.querySelector('h3')?.focus();
    } else if (opener.current) (opener.current.isConnected ? opener.current : under.current)?.focus();
  }, [isCovered]);
  return (
    <>
      <div
        ref={under}
        class="stack leaf"
        tabIndex={-1}
        hidden={isCovered}
        onFocusIn={({ target }) => (opener.current = target as HTMLElement)}
      >
        {children}
      </div>
      {isCovered && (
        <div ref={above} class="stack leaf">
          {over}
        </div>
      )}
    </>
  );
}

export function PageTitle({ back, children }: { back?: () => void; children: ComponentChildren }) {
  return (
    <div class="row page-title">
      <h3 class="row grow" tabIndex={-1}>
        {children}
      </h3>
      {back && <button onClick={back}>Back</button>}
    </div>
  );
}

export interface Page {
  rows: ComponentChildren[];
  next: string | null;
}

interface PagedProps {
  label: string;
  empty: string;
  load: (after: string | undefined) => Promise<Page>;
  /** What `load` depends on. A change goes back to the first page. */
  query?: string;
}

/** A live list of `li`, a page at a time. */
export function Paged({ label, empty, load, query = '' }: PagedProps) {
  const [place, setPlace] = useState({ query, trail: [] as string[] });
  const trail = place.query === query ? place.trail : [];
  const after = trail.at(-1);
  const page = useLive(async () => ({ ...(await load(after)), after }), [query, after]);
  const turn = (to: string[]) => page.value?.after === after && setPlace({ query, trail: to });
  return (
    <Loaded from={page}>
      {({ rows, next }) => (
        <>
          <p class={rows.length ? 'unseen' : 'empty'} role="status">
            {rows.length ? `${label}: ${rows.length} on page ${trail.length + 1}` : empty}
          </p>
          {rows.length > 0 && (
            <ul class="list lots" aria-label={label}>
              {rows}
            </ul>
          )}
          {(next ?? after) && (
            <nav class="row pager" aria-label={`Pages of ${label}`}>
              <button aria-disabled={!after} onClick={() => turn(trail.slice(0, -1))}>
                Previous
              </button>
              <span class="dim">Page {trail.length + 1}</span>
              <button aria-disabled={!next} onClick={() => next && turn([...trail, next])}>
                Next
              </button>
            </nav>
          )}
        </>
      )}
    </Loaded>
  );
}
