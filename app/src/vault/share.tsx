// One click that shares a page of the Vault: by a phone's share sheet, or else by the clipboard.
import { useState } from 'preact/hooks';
import { touch } from '../ui/media.ts';

/** It is a link, so that the page can be reached even where the browser allows neither. */
export function Share({ label, path, about }: { label: string; path: string; about?: string }) {
  const [state, setState] = useState<'ready' | 'copied' | 'refused'>('ready');
  const url = `${location.origin}/vault/${path}`;
  const share = async () => {
    if (touch.value && 'share' in navigator) return navigator.share({ url });
    await navigator.clipboard.writeText(url);
    setState('copied');
  };
  const onClick = (event: MouseEvent) => {
    if (state !== 'ready' || event.ctrlKey || event.metaKey || !isSecureContext) return;
    event.preventDefault();
    share().catch((cause: unknown) => {
      if (!(cause instanceof DOMException && cause.name === 'AbortError')) setState('refused');
    });
  };
  return (
    <a class="button vault-share" href={url} target="_blank" rel="noopener" aria-live="polite" title={about} onClick={onClick}>
      {{ ready: label, copied: 'Link copied', refused: 'Open the page' }[state]}
    </a>
  );
}
