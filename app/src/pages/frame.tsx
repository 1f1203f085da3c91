// What the pages outside the game share: their frame, their times and amounts, and keeping themselves fresh.
import './pages.css';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { spriteUrl } from '../art/sheets.ts';
import { useLoading } from '../ui/task.tsx';

/** Exact, with its thousands set apart. */
export const grouped = (amount: string) => amount.replace(/^\d+/, (whole) => BigInt(whole).toLocaleString('en-US'));

/** The game's `Coins` needs its catalogue, which these pages do not load. */
export const Selda = ({ amount }: { amount: string }) => <span class="gold">{grouped(amount)} SELDA</span>;

export function When({ at }: { at: number }) {
  const time = new Date(at * 1000);
  return (
    <time dateTime={time.toISOString()}>
      {time.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
    </time>
  );
}

/** Loads again every so often, while the page is in view. */
export function useRefreshed<Value>(load: () => Promise<Value>, seconds: number, inputs: unknown[] = []) {
  const loading = useLoading(load, inputs);
  const { value, failure } = loading;
  // Counted from the last answer, so a slow one is never overtaken. A failure waits for "Try again".
  useEffect(() => {
    const timer = setInterval(() => !document.hidden && !failure && value && loading.reload(), seconds * 1000);
    return () => clearInterval(timer);
  }, [value, failure]);
  return loading;
}

export function Frame({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <div class="page">
      <header>
        <a href="/">
          <img src={spriteUrl('logo.png')} alt="Play Selda" width="176" height="60" />
        </a>
        <h1 class="grow">{title}</h1>
        {aside}
      </header>
      <main class="panel stack">{children}</main>
    </div>
  );
}
