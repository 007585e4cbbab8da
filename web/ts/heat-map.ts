// Paints the levels of a heat map. `.ramp` in `viewer.css` shows the same colours.

const STOPS = [0x24305e, 0x1f6f8b, 0x3fae8f, 0xf2e27a];
const TOP = 253;

function colour(level: number): number[] {
  // The two levels above the top are for NaN and the like, and for no element.
  if (level > TOP) return [0xf0, 0x3e, 0x6e, level === TOP + 1 ? 0xff : 0];
  const place = (level / TOP) * (STOPS.length - 1);
  const [from = 0, to = from] = STOPS.slice(Math.floor(place));
  const mix = (shift: number) =>
    ((from >> shift) & 0xff) * (1 - (place % 1)) + ((to >> shift) & 0xff) * (place % 1);
  return [mix(16), mix(8), mix(0), 0xff];
}

const PALETTE = Array.from({ length: 256 }, (_, level) => colour(level));

export function paint(canvas: HTMLCanvasElement, width: number, levels: Uint8Array): void {
  if (levels.length === 0) return;
  const image = new ImageData(width, levels.length / width);
  for (const [at, level] of levels.entries()) image.data.set(PALETTE[level] ?? [], 4 * at);
  Object.assign(canvas, { width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
