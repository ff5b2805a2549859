import { flowToJson, readFlowFile } from '../../sdk/formats/flow-file.js';
import { flowFileName } from '../../sdk/formats/flow-file-name.js';
import { MAX_FILE_BYTES } from '../../sdk/model/json-file.js';
import type { Flow } from '../../sdk/model/flow.js';
import { newId } from '../../sdk/util/id.js';
import { problemOf, type Problem } from '../../sdk/model/problem.js';
import { sameData } from '../../sdk/util/same-data.js';
import { adoptFile } from '../../sdk/store/flow-edits.js';
import { currentProject, isInProject } from '../../sdk/store/projects.js';
import { isEditedSinceFiled, listFlows, readFlow, updateHeads } from '../../sdk/store/flows.js';
import type { FlowHead, LinkedFile } from '../../sdk/store/records.js';
import { forgetTrashedFile, listTrash } from '../../sdk/store/trash.js';
import { bytesOf } from './files.js';

/** As much of the File System Access API as is needed. */
export interface FlowFolder {
  values(): AsyncIterable<{ kind: 'file'; name: string; getFile(): Promise<File> } | { kind: 'directory' }>;
  removeEntry(name: string): Promise<unknown>;
  getFileHandle(
    name: string,
    options: { create: true },
  ): Promise<{
    createWritable(): Promise<{ write(text: string): Promise<void>; close(): Promise<void> }>;
    getFile(): Promise<File>;
  }>;
}

export interface SyncReport {
  /** Flows that came in or changed from their files. */
  read: number;
  /** Flows that had changed on both sides. The browser's version became a copy. */
  conflicts: string[];
  problems: Problem[];
}

const FLOW_FILE = /\.flow\.json$/i;
const stampOf = (file: File): string => `${file.lastModified}:${file.size}`;
const flowIn = async (file: File): Promise<Flow> => readFlowFile(await bytesOf(file, MAX_FILE_BYTES), file.name);

/** Makes a folder and the store agree. Whatever has changed on both sides is kept twice. */
export class FolderSync {
  readonly report: SyncReport = { read: 0, conflicts: [], problems: [] };
  /** By file name in lower case, since many file systems ignore case. */
  readonly #files = new Map<string, File>();
  /** Flows that must not be written now: their file was just read, or cannot be read. */
  readonly #settled = new Set<string>();

  constructor(private readonly folder: FlowFolder) {}

  async run(): Promise<SyncReport> {
    for await (const entry of this.folder.values()) {
      if (entry.kind === 'file' && FLOW_FILE.test(entry.name)) {
        this.#files.set(entry.name.toLowerCase(), await entry.getFile());
      }
    }
    await this.#removeDeleted();
    const heads = await listFlows();
    // An earlier release did not note the project.
    const unclaimed = heads.filter((head) => !head.project && this.#isAsFiled(head));
    if (currentProject() && unclaimed.length)
      await updateHeads(
        unclaimed.map(({ id }) => id),
        () => ({ project: currentProject() }),
      );
    const owners = new Map(heads.map((head) => [this.#fileOf(head.file), head]));
    const changed = new Map<File, Flow>();
    const report = (file: File) => (error: unknown) => {
      this.report.problems.push(problemOf(error));
      this.#settled.add(owners.get(file)?.id ?? '');
    };
    for (const file of this.#files.values()) {
      if (owners.get(file)?.file?.stamp === stampOf(file)) continue;
      await flowIn(file).then((flow) => changed.set(file, flow), report(file));
    }
    const released = await this.#release(heads, changed);
    for (const [file, flow] of changed) await this.#adopt(file, flow).catch(report(file));
    for (const head of changed.size || released ? await listFlows() : heads) {
      const isDue = head.file?.name === '' ? isEditedSinceFiled(head) : head.file?.revision !== head.revision;
      if (isDue && !this.#settled.has(head.id)) await this.#write(head);
    }
    return this.report;
  }

  #fileOf(linked: LinkedFile | undefined): File | undefined {
    return linked && this.#files.get(linked.name.toLowerCase());
  }

  #isAsFiled({ file: linked }: FlowHead): boolean {
    const file = this.#fileOf(linked);
    return !!file && stampOf(file) === linked?.stamp;
  }

  /** A file that has changed since its flow was deleted stays, and so comes back as a flow. */
  async #removeDeleted(): Promise<void> {
    for (const { head } of await listTrash()) {
      if (!head.file) continue;
      const file = this.#fileOf(head.file);
      if (file && stampOf(file) === head.file.stamp) {
        await this.folder.removeEntry(file.name);
        this.#files.delete(file.name.toLowerCase());
      }
      await forgetTrashedFile(head.id);
    }
  }

  /**
   * A flow whose file has gone or holds another flow, as on another git branch, gives up the file's name, or it would
   * later overwrite that other flow. It keeps its revision, and so is not written again until somebody edits it.
   */
  async #release(heads: readonly FlowHead[], changed: ReadonlyMap<File, Flow>): Promise<boolean> {
    const hasLostFile = ({ id, file: linked }: FlowHead): boolean => {
      const file = this.#fileOf(linked);
      return !!linked?.name && (!file || (changed.get(file)?.id ?? id) !== id);
    };
    const ids = heads.filter(hasLostFile).map(({ id }) => id);
    if (ids.length)
      await updateHeads(ids, ({ file }) => ({ filedRevision: undefined, file: file && { ...file, name: '' } }));
    return ids.length > 0;
  }

  async #adopt(file: File, flow: Flow): Promise<void> {
    const stored = await readFlow(flow.id);
    const first = stored && isInProject(stored.head) ? this.#fileOf(stored.head.file) : undefined;
    if (first && first.name !== file.name) {
      this.report.problems.push({
        code: 'invalid-file',
        what: `"${file.name}" was not opened.`,
        why: `It has the same id as "${first.name}".`,
        next: 'Give one of them another "id".',
      });
      return;
    }
    const same = sameData(stored?.flow, flow);
    const editedHere = !!stored && !same && isEditedSinceFiled(stored.head);
    const copy: Flow | undefined = editedHere
      ? { ...stored.flow, id: newId(), name: `${stored.flow.name} (browser's version)` }
      : undefined;
    await adoptFile(flow, { name: file.name, stamp: stampOf(file) }, stored?.head.revision, copy);
    this.#settled.add(flow.id);
    if (!same) this.report.read++;
    if (copy) this.report.conflicts.push(flow.name);
  }

  async #write(head: FlowHead): Promise<void> {
    const stored = await readFlow(head.id);
    if (!stored) return;
    const name = this.#fileOf(head.file)?.name ?? this.#freeName(stored.flow);
    const handle = await this.folder.getFileHandle(name, { create: true });
    const stream = await handle.createWritable();
    await stream.write(flowToJson(stored.flow));
    await stream.close();
    const file = await handle.getFile();
    this.#files.set(name.toLowerCase(), file);
    const { revision } = stored.head;
    await updateHeads([head.id], () => ({
      project: currentProject(),
      filedRevision: revision,
      file: { name, revision, stamp: stampOf(file) },
    }));
  }

  #freeName(flow: Flow): string {
    const wanted = flowFileName(flow);
    let name = wanted;
    for (let number = 2; this.#files.has(name.toLowerCase()); number++)
      name = wanted.replace(FLOW_FILE, `-${number}$&`);
    return name;
  }
}
