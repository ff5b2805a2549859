import { messageOf, type Problem } from '../../sdk/model/problem.js';
import { announce, onStoreChange } from '../../sdk/store/changes.js';
import { database } from '../../sdk/store/database.js';
import { listFlows, updateHeads } from '../../sdk/store/flows.js';
import { count } from '../ui/format.js';
import { FolderSync, type FlowFolder } from './folder-sync.js';
import { serverFolder } from './server-folder.js';
import type { AppState } from './app-state.js';
import type { Rescue } from './rescue.js';

type Access = (options: { mode: 'readwrite' }) => Promise<PermissionState>;
type Folder = FlowFolder & { name: string; queryPermission?: Access; requestPermission?: Access };
type Picking = { showDirectoryPicker?: (options: { id: string; mode: 'readwrite' }) => Promise<Folder> };

const KEY = 'folder';
const SYNC_DELAY = 200;

/** Keeps flows as files in a folder that the user has chosen, through the File System Access API. */
export class FolderLink {
  /** The dev server's, which takes the place of a chosen one. */
  readonly served = serverFolder();
  readonly supported = 'locks' in navigator && (!!this.served || 'showDirectoryPicker' in window);
  /** The browser asks again in each visit, unless the user has allowed it for good. */
  needsPermission = false;
  problems: Problem[] = [];
  #folder: Folder | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly app: AppState,
    private readonly rescue: Rescue,
  ) {}

  get name(): string | undefined {
    return this.#folder?.name;
  }

  async start(signal: AbortSignal): Promise<void> {
    const stop = onStoreChange((topic) => {
      if (topic === 'flows' && this.#folder) this.#syncSoon();
      if (topic === 'settings') this.#syncSoon();
    });
    signal.addEventListener('abort', stop);
    addEventListener('focus', () => this.#folder && this.#syncSoon(), { signal });
    await this.sync();
  }

  async link(): Promise<void> {
    const picking = (window as Picking).showDirectoryPicker?.({ id: 'heal-flows', mode: 'readwrite' });
    const folder = await picking?.catch((error: unknown) => {
      if (!(error instanceof DOMException && error.name === 'AbortError')) throw error;
    });
    if (!folder) return;
    await this.unlink();
    await (await database()).put('settings', folder, KEY);
    announce('settings');
    await this.sync();
  }

  /** The files stay where they are. */
  async unlink(): Promise<void> {
    await (await database()).delete('settings', KEY);
    const linked = (await listFlows()).flatMap(({ id, file }) => (file ? id : []));
    await updateHeads(linked, () => ({ file: undefined }));
    announce('settings');
    await this.sync();
  }

  async allow(): Promise<void> {
    await this.#folder?.requestPermission?.({ mode: 'readwrite' });
    await this.sync();
  }

  /** One tab at a time. Pages that can pick a folder are secure, and so have locks. */
  async sync(): Promise<void> {
    if (this.supported) await navigator.locks.request('heal-folder', () => this.#syncAlone());
  }

  #syncSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.app.notices.attempt(() => this.sync()), SYNC_DELAY);
  }

  async #syncAlone(): Promise<void> {
    await this.rescue.settled;
    const folder = (this.served ?? (await (await database()).get('settings', KEY))) as Folder | undefined;
    if (!folder && !this.#folder) return;
    this.#folder = folder;
    this.needsPermission = ((await folder?.queryPermission?.({ mode: 'readwrite' })) ?? 'granted') !== 'granted';
    this.problems = folder && !this.needsPermission ? await this.#exchange(folder) : [];
    this.app.changed.notify();
  }

  async #exchange(folder: Folder): Promise<Problem[]> {
    const { notices } = this.app;
    try {
      const { read, conflicts, problems } = await new FolderSync(folder).run();
      if (read) notices.say(`Read ${count(read, 'flow')} from "${folder.name}".`);
      for (const name of conflicts) notices.say(`"${name}" had changed here and in its file. Both versions are kept.`);
      return problems;
    } catch (error) {
      const what = `Flows are not being saved to "${folder.name}".`;
      return [
        {
          code: 'storage-failed',
          what,
          why: messageOf(error),
          next: this.served ? 'Check that the dev server is running.' : 'Link the folder again in Settings.',
        },
      ];
    }
  }
}
