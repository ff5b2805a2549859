import type { Browser, BrowserContext, Page } from 'playwright-core';
import type { Viewport } from '../../sdk/model/flow.js';

interface VideoEncoder {
  show(jpeg: string): Promise<void>;
  finish(): Promise<string>;
}

/** Runs in a page of its own. */
function openVideoEncoder({ width, height }: Viewport): VideoEncoder {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = canvas.getContext('2d');
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: 'video/webm;codecs=vp8' });
  const done = new Promise<Blob>((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
  const pause = (): Promise<void> => new Promise((wake) => setTimeout(wake, 250));
  recorder.start();
  return {
    async show(jpeg) {
      const image = Object.assign(new Image(), { src: `data:image/jpeg;base64,${jpeg}` });
      await image.decode();
      pen?.drawImage(image, 0, 0, width, height);
    },
    async finish() {
      // A video ends with its last frame, which a viewer should get to see.
      await pause();
      pen?.drawImage(canvas, 0, 0);
      await pause();
      recorder.stop();
      const [reader, file] = [new FileReader(), await done];
      await new Promise((resolve) => Object.assign(reader, { onload: resolve }).readAsDataURL(file));
      return (reader.result as string).split('base64,')[1] ?? '';
    },
  };
}

/**
 * Films a context's pages, and gives the function that ends the film and returns it as WebM. The browser itself encodes
 * it, since Playwright's own videos need a download of ffmpeg.
 */
export async function startVideo(
  browser: Browser,
  context: BrowserContext,
  size: Viewport,
): Promise<() => Promise<Buffer>> {
  const room = await browser.newPage();
  const encoder = await room.evaluateHandle(openVideoEncoder, size);

  async function follow(page: Page): Promise<void> {
    const session = await context.newCDPSession(page);
    session.on('Page.screencastFrame', ({ data, sessionId }) => {
      const shown = encoder.evaluate((it, jpeg) => it.show(jpeg), data);
      shown.then(() => session.send('Page.screencastFrameAck', { sessionId })).catch(() => undefined);
    });
    await session.send('Page.startScreencast', { format: 'jpeg', quality: 80 });
  }

  context.on('page', (page) => void follow(page).catch(() => undefined));
  return () =>
    encoder
      .evaluate((it) => it.finish())
      .then((base64) => Buffer.from(base64, 'base64'))
      .finally(() => room.close());
}
