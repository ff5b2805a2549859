import { snapdom } from '@zumer/snapdom';
import { wrap } from 'comlink';
import type { Box } from '../stage/page/check-functions.js';
import { diffPixels, MASK_COLOUR, type Pixels } from './pixel-diff.js';

function canvasOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('The browser gave no canvas to draw on.');
  return context;
}

/** What the window shows, as a PNG file. `marked` gets an outline, and `masks` are painted over. */
export async function screenshot(view: Window, masks: readonly Box[], marked?: Box): Promise<Blob> {
  const root = view.document.documentElement;
  const page = await snapdom.toCanvas(root, { dpr: 1, scale: 1, clip: 'viewport' });
  const context = canvasOf(view.innerWidth, view.innerHeight);
  context.fillStyle = '#fff';
  context.fillRect(0, 0, view.innerWidth, view.innerHeight);
  context.drawImage(page, 0, 0);
  context.fillStyle = MASK_COLOUR;
  for (const { x, y, width, height } of masks) {
    context.fillRect(Math.floor(x) - 1, Math.floor(y) - 1, Math.ceil(width) + 3, Math.ceil(height) + 3);
  }
  if (marked) {
    Object.assign(context, { strokeStyle: '#e0434a', lineWidth: 3 });
    context.strokeRect(marked.x - 3, marked.y - 3, marked.width + 6, marked.height + 6);
  }
  return context.canvas.convertToBlob();
}

async function decode(file: Blob): Promise<Pixels> {
  const bitmap = await createImageBitmap(file);
  const context = canvasOf(bitmap.width, bitmap.height);
  context.drawImage(bitmap, 0, 0);
  const { width, height, data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
  bitmap.close();
  return { width, height, data };
}

let inWorker: typeof inPage | undefined;
const inPage = async (before: Pixels, after: Pixels): Promise<ReturnType<typeof diffPixels>> =>
  diffPixels(before, after);

/** A worker cannot come from another origin, and a policy may forbid it; then the page does the work. */
function startWorker(url: string): typeof inPage {
  try {
    const worker = new Worker(url);
    const remote = wrap<typeof diffPixels>(worker);
    const broken = new Promise<undefined>((resolve) => worker.addEventListener('error', () => resolve(undefined)));
    return async (before, after) => (await Promise.race([broken, remote(before, after)])) ?? inPage(before, after);
  } catch {
    return inPage;
  }
}

export async function compare(before: Blob, after: Blob, workerUrl?: string): Promise<{ share: number; diff: Blob }> {
  inWorker ??= workerUrl ? startWorker(workerUrl) : inPage;
  const { share, diff } = await inWorker(await decode(before), await decode(after));
  const context = canvasOf(diff.width, diff.height);
  context.putImageData(new ImageData(diff.data, diff.width, diff.height), 0, 0);
  return { share, diff: await context.canvas.convertToBlob() };
}
