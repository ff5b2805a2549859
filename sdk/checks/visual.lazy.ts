import { snapdom } from '@zumer/snapdom';
import { wrap } from 'comlink';
import type { ScreenshotRenderer } from '../frame-stage/tools/frame-screenshot.js';
import { diffPixels, type Pixels } from './pixel-diff.js';

function canvasOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('The browser gave no canvas to draw on.');
  return context;
}

/**
 * What the window shows, as a PNG file. snapdom draws a copy of the page whose layout can be some pixels off, so
 * masked elements are left out of that copy: paint at their coordinates could miss a secret.
 */
export async function screenshot(view: Window, masked: readonly Element[] = []): Promise<Blob> {
  const hidden = new Set(masked);
  const exclude = (element: Element): boolean => hidden.has(element);
  const page = await snapdom.toCanvas(view.document.documentElement, { dpr: 1, scale: 1, clip: 'viewport', exclude });
  const context = canvasOf(view.innerWidth, view.innerHeight);
  context.fillStyle = '#fff';
  context.fillRect(0, 0, view.innerWidth, view.innerHeight);
  context.drawImage(page, 0, 0);
  return context.canvas.convertToBlob();
}

/** Any part of the page, as the `screenshot` command wants it. */
export const paint: ScreenshotRenderer['paint'] = async (view, { area, scale, masked, mimeType, quality }) => {
  const hidden = new Set(masked);
  const exclude = (element: Element): boolean => hidden.has(element);
  const page = await snapdom.toCanvas(view.document.documentElement, { dpr: scale, scale: 1, clip: area, exclude });
  const context = canvasOf(Math.round(area.width * scale), Math.round(area.height * scale));
  context.fillStyle = '#fff';
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.drawImage(page, 0, 0, context.canvas.width, context.canvas.height);
  return context.canvas.convertToBlob({ type: mimeType, quality });
};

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
