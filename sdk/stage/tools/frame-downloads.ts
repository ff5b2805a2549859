import { toBase64 } from '../../model/base64.js';
import { Downloads } from './downloads.js';

async function* chunksOf(response: Response): AsyncGenerator<Uint8Array> {
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  const reader = response.body?.getReader();
  try {
    for (let read = await reader?.read(); read?.value; read = await reader?.read()) yield read.value;
  } finally {
    reader?.cancel().catch(() => undefined);
  }
}

/** A frame's download links are stopped, so their files are fetched by script. */
export class FrameDownloads extends Downloads {
  constructor() {
    super(async (chunks) => toBase64(new Uint8Array(await new Blob(chunks as BlobPart[]).arrayBuffer())));
  }

  note(name: string, url: string): void {
    // Apps revoke a blob's address right after the click.
    const held = url.startsWith('blob:') ? fetch(url) : undefined;
    held?.catch(() => undefined);
    this.add(name, async (signal) => chunksOf(await (held ?? fetch(url, { signal }))));
  }
}
