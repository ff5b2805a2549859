import gifenc from 'gifenc';

const { GIFEncoder, quantize, applyPalette } = gifenc;

/** A looping GIF of frames `{ pixels, delay }`, in RGBA and milliseconds. Each holds only the pixels that have changed. */
export function gifOf(frames, { width, height }) {
  const gif = GIFEncoder();
  let before;
  for (const { pixels, delay } of frames) {
    const now = new Uint32Array(new Uint8Array(pixels).buffer);
    const changed = now.filter((pixel, at) => pixel !== before?.[at]);
    const palette = changed.length > 0 ? quantize(new Uint8Array(changed.buffer), 63) : [[0, 0, 0]];
    const indexes = applyPalette(new Uint8Array(now.buffer), palette);
    const transparentIndex = palette.length;
    const shown = indexes.map((index, at) => (now[at] === before?.[at] ? transparentIndex : index));
    const options = { palette: [...palette, [0, 0, 0]], delay, transparent: true, transparentIndex, dispose: 1 };
    gif.writeFrame(shown, width, height, options);
    before = now;
  }
  gif.finish();
  return gif.bytes();
}
