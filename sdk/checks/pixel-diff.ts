import pixelmatch from 'pixelmatch';

/** Red, green, blue and alpha of each pixel, row by row, as in `ImageData`. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** The share of pixels that differ, and a screenshot of them. */
export function diffPixels(before: Pixels, after: Pixels): { share: number; diff: Pixels } {
  const { width, height } = after;
  if (before.width !== width || before.height !== height) return { share: 1, diff: after };
  const data = new Uint8ClampedArray(after.data.length);
  const changed = pixelmatch(before.data, after.data, data, width, height, { threshold: 0.1, alpha: 0.25 });
  return { share: changed / (width * height), diff: { width, height, data } };
}
