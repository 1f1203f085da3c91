// The working, finished and failed states of whatever a window does or loads.
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { link } from '../net/session.ts';
import { inWords, toastFailure } from './toasts.tsx';

export interface Task {
  busy: boolean;
  status: { tone: 'busy' | 'good' | 'bad'; text: string } | undefined;
  /** Runs one piece of work at a time. It may report progress; a string that it resolves with is shown as its outcome. */
  run: (work: (progress: (doing: string) => void) => Promise<unknown>) => void;
}

export function useTask(): Task {
  const [status, setStatus] = useState<Task['status']>(undefined);
  const shown = useRef(true);
  useLayoutEffect(() => () => void (shown.current = false), []);
  const busy = status?.tone === 'busy';
  const progress = (text: string) => setStatus({ tone: 'busy', text });
  return {
    busy,
    status,
    run(work) {
      if (busy) return;
      progress('One moment…');
      Promise.resolve(progress)
        .then(work)
        .then((outcome) => setStatus(typeof outcome === 'string' ? { tone: 'good', text: outcome } : undefined))
        // Its window may have been closed meanwhile.
        .catch((cause: unknown) =>
          shown.current ? setStatus({ tone: 'bad', text: inWords(cause) }) : toastFailure(cause),
        );
    },
  };
}

export function Status({ of: { status } }: { of: Pick<Task, 'status'> }) {
  return (
    <p class={`status ${status?.tone ?? ''}`} role="status">
      {status?.text}
    </p>
  );
}

export interface Loading<Value> {
  value?: Value;
  failure?: string;
  reload: () => void;
}

/** Loads now, after a reconnection, and whenever `inputs` change. The last value stays while the next one loads. */
export function useLoading<Value>(load: () => Promise<Value>, inputs: unknown[] = []): Loading<Value> {
  const [state, setState] = useState<Omit<Loading<Value>, 'reload'>>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ value }),
      (cause: unknown) => wanted && setState({ failure: inWords(cause) }),
    );
    return () => void (wanted = false);
  }, [round, link.value, ...inputs]);
  return { ...state, reload: () => setRound((last) => last + 1) };
}

export function Loaded<Value>({
  from: { value, failure, reload },
  children,
}: {
  from: Loading<Value>;
  children: (value: Value) => ComponentChildren;
}) {
  if (value !== undefined) return <>{children(value)}</>;
  return (
    <div class="empty">
      <Status of={{ status: failure ? { tone: 'bad', text: failure } : { tone: 'busy', text: 'Loading…' } }} />
      {failure && <button onClick={reload}>Try again</button>}
    </div>
  );
}
