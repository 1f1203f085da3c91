// Pictures made in code.

/** It is kept in memory, not on the graphics card, since it is made to be read or copied. */
export function blank(width: number, height: number) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('This browser cannot draw on a canvas.');
  return context;
}

export function paint(width: number, height: number, strokes: (context: CanvasRenderingContext2D) => void) {
  const context = blank(width, height);
  strokes(context);
  return context.canvas;
}
