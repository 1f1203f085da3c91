// What the browser keeps between visits, each value beside the version of its format.

const VERSION = 1;

export interface Stored<Value> {
  read(): Value | undefined;
  write(value: Value): void;
  clear(): void;
}

/** A browser that forbids storage throws at every touch of it; the value then lasts as long as the page. */
export function stored<Value>(area: 'localStorage' | 'sessionStorage', key: string): Stored<Value> {
  let unsaved: Value | undefined;
  return {
    read() {
      try {
        const kept = JSON.parse(window[area].getItem(key) ?? 'null') as { version: number; value: Value } | null;
        return kept?.version === VERSION ? kept.value : unsaved;
      } catch {
        return unsaved;
      }
    },
    write(value) {
      try {
        window[area].setItem(key, JSON.stringify({ version: VERSION, value }));
      } catch {
        unsaved = value;
      }
    },
    clear() {
      unsaved = undefined;
      if (this.read() !== undefined) window[area].removeItem(key);
    },
  };
}
