// Which plot the land window shows.
import { signal } from '@preact/signals';
import { openWindow } from '../windows/registry.ts';

export const chosenPlot = signal<number | undefined>(undefined);

/** Without a plot, it opens on the map. */
export function showPlot(plot: number | undefined) {
  chosenPlot.value = plot;
  openWindow('land');
}
