// The one-time link, and its QR code, that carries a guest to a phone or into Phantom's browser.
import { useEffect } from 'preact/hooks';
import { ask } from '../net/connection.ts';
import { Loaded, Status, useLoading, useTask } from '../ui/task.tsx';

/** Half of a link's life, so that the one on show always has minutes left. */
const RENEW_MS = 5 * 60_000;

export const inPhantom = (url: string) =>
  `https://phantom.app/ul/browse/${encodeURIComponent(url)}?ref=${encodeURIComponent(new URL(url).origin)}`;

export function useHandover() {
  const link = useLoading(async () => {
    const [{ url }, { renderSVG }] = await Promise.all([
      ask({ type: 'auth:handover' }, 'auth:handover'),
      import('uqr'),
    ]);
    return { url, code: `data:image/svg+xml,${encodeURIComponent(renderSVG(url, { border: 4, ecc: 'M' }))}` };
  });
  useEffect(() => {
    const timer = setInterval(link.reload, RENEW_MS);
    return () => clearInterval(timer);
  }, []);
  return link;
}

export function Handover() {
  const [link, task] = [useHandover(), useTask()];
  // There is no clipboard over plain http, and a browser may refuse it.
  const copy = (url: string) =>
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(url))
      .then(
        () => 'Copied.',
        () => 'Select the link and copy it.',
      );
  return (
    <Loaded from={link}>
      {({ url, code }) => (
        <>
          <p>Scan this with your phone, or open the link in another browser, to play on there as this guest.</p>
          <img class="qr" src={code} alt="QR code of the link below" />
          <div class="row">
            <input
              type="text"
              class="grow"
              readOnly
              aria-label="One-time link"
              value={url}
              onFocus={({ currentTarget }) => currentTarget.select()}
            />
            <button onClick={() => task.run(() => copy(url))}>Copy</button>
          </div>
          <Status of={task} />
          <p class="dim">It works once, within ten minutes. Whoever opens it gets your guest, so show it to nobody.</p>
          {['localhost', '127.0.0.1'].includes(new URL(url).hostname) && (
            <p class="gold">Only this computer can reach this game. For a phone, start it with --host.</p>
          )}
        </>
      )}
    </Loaded>
  );
}
