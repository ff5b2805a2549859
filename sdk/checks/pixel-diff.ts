import pixelmatch from 'pixelmatch';

/** Red, green, blue and alpha of each pixel, row by row, as in `ImageData`. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

const masked = ({ data }: Pixels, at: number): boolean =>
  data[at] === 255 && data[at + 1] === 0 && data[at + 2] === 255;

/** The share of pixels that differ, and a picture of them. A pixel that is masked on either side does not count. */
export function diffPixels(before: Pixels, after: Pixels): { share: number; diff: Pixels } {
  const { width, height } = after;
  if (before.width !== width || before.height !== height) return { share: 1, diff: after };
  const compared = after.data.slice();
  for (let at = 0; at < compared.length; at += 4) {
    if (masked(before, at) || masked(after, at)) compared.set(before.data.subarray(at, at + 4), at);
  }
  const data = new Uint8ClampedArray(compared.length);
  const changed = pixelmatch(before.data, compared, data, width, height, { threshold: 0.1, alpha: 0.25 });
  return { share: changed / (width * height), diff: { width, height, data } };
}
