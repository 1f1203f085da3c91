// Counts down to a moment of `performance.now()`.
import { useEffect, useState } from 'preact/hooks';

/** Whole seconds, rounded up. The component is drawn again each time that changes. */
export function useSecondsUntil(moment: number) {
  const [, redrawAt] = useState(0);
  const left = Math.max(0, moment - performance.now());
  useEffect(() => {
    if (left === 0 || left === Infinity) return;
    const timer = setTimeout(() => redrawAt(performance.now()), ((moment - performance.now()) % 1000) + 1);
    return () => clearTimeout(timer);
  });
  return Math.ceil(left / 1000);
}
