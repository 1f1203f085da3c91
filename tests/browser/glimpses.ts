// Notes, inside the page, what shows only for a moment. A test that looked from outside could come too late.

declare global {
  /** Oldest first, each as `class: text`. What hangs from a name plate begins with that name. */
  var glimpses: string[];
}

/** Its source is sent to the page, so it can use nothing outside itself. */
export function noteGlimpses() {
  const noted = new WeakMap<Element, string>();
  globalThis.glimpses = [];
  new MutationObserver(() => {
    for (const shown of document.querySelectorAll('.toast, .pop, .bubble, .gesture, .prompt, .status.bad')) {
      const owner = shown.closest('.plate')?.querySelector('.name')?.textContent ?? '';
      const line = `${owner} ${shown.className}`.trim() + `: ${shown.getAttribute('alt') ?? shown.textContent}`;
      if (noted.get(shown) === line || !shown.checkVisibility()) continue;
      noted.set(shown, line);
      glimpses.push(line);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true });
}
