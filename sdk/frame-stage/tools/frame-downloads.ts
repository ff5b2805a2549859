import { toBase64 } from '../../util/base64.js';
import type { Observer } from '../../observe/observer.js';
import { Downloads } from '../../stage/tools/downloads.js';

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
  /** How many of the app's files have been asked for and have no status yet. */
  unanswered = 0;
  #held: AbortController | undefined;

  constructor() {
    super(async (chunks) => toBase64(new Uint8Array(await new Blob(chunks as BlobPart[]).arrayBuffer())));
  }

  /** Only the last file is held open, since each takes up one of the browser's few connections. */
  letGo(): void {
    this.#held?.abort();
  }

  /** Asks for the file as the click would have, and reads no more than its status. */
  #ask(
    url: string,
    observer: Observer,
    from: Window | undefined,
  ): (signal: AbortSignal) => Promise<Response | undefined> {
    this.letGo();
    const held = (this.#held = new AbortController());
    const { finish } = observer.start(from, 'document', { method: 'GET', url });
    this.unanswered++;
    // Without CORS, so that a redirect to a file store is no failure.
    const asked = fetch(url, { mode: 'no-cors', signal: held.signal })
      .then(
        (response) => (finish({ response: { status: response.status } }), response),
        () => void finish({ failure: held.signal.aborted ? 'aborted' : 'failed' }),
      )
      .finally(() => this.unanswered--);
    return async (signal) => {
      signal.addEventListener('abort', () => held.abort());
      const response = await asked;
      return response?.status && !held.signal.aborted ? response : undefined;
    };
  }

  /** `observer` is unset where the browser does the download. */
  note(name: string, { href: url, ownerDocument }: HTMLAnchorElement, observer?: Observer): void {
    // Apps revoke a blob's URL right after the click.
    const blob = url.startsWith('blob:') ? fetch(url) : undefined;
    blob?.catch(() => undefined);
    const from = ownerDocument.defaultView ?? undefined;
    const asked = observer && url.startsWith(`${origin}/`) ? this.#ask(url, observer, from) : undefined;
    this.add(name, async (signal) => chunksOf((await (blob ?? asked?.(signal))) ?? (await fetch(url, { signal }))));
  }
}
