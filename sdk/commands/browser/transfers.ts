import * as z from 'zod/mini';
import { fromBase64, toBase64 } from '../../util/base64.js';
import type { Files } from '../../model/files.js';
import { refusal } from '../../model/problem.js';
import { targetSchema } from '../../model/target.js';
import type { UploadFile } from '../../dom/form-values.js';
import { MAX_TRANSFER_BYTES } from '../../stage/tools/stage-tools.js';
import { upload } from '../forms.js';
import { help } from '../schemas.js';
import { quote } from '../descriptions.js';
import { defineBrowserCommand, optionalText } from './browser-command.js';
import { mediaTypeOf } from './media-types.js';

const paths = (description: string) =>
  help(
    z._default(z.array(z.string()), () => []),
    description,
  );

const baseName = (path: string): string => path.split(/[\\/]/).at(-1) ?? '';

/** The page chooses a download's name, so it must name no folder, hidden file or device. */
const harmless = (name: string): string =>
  baseName(name)
    .replace(/[<>:"|?*\p{C}]/gu, '_')
    .replace(/^[. ]+|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i, '_')
    .slice(-100) || 'download';

async function readAll(paths: readonly string[], files: Files): Promise<UploadFile[]> {
  const all: UploadFile[] = [];
  let size = 0;
  for (const path of paths) {
    const bytes = await files.read(path);
    if ((size += bytes.length) > MAX_TRANSFER_BYTES) {
      const why = `Together they are larger than ${MAX_TRANSFER_BYTES / 1024 / 1024} MB.`;
      throw refusal('invalid-file', 'Could not give the files to the page.', why, 'Use fewer or smaller ones.');
    }
    all.push({ name: baseName(path), type: mediaTypeOf(path), base64: toBase64(bytes) });
  }
  return all;
}

export const uploadFiles = defineBrowserCommand({
  name: 'uploadFiles',
  summary: 'Give files from the working folder to a file input. With no target, answers the open file chooser.',
  access: 'input',
  input: z.strictObject({
    paths: paths('The files. With none, the chooser is cancelled or the input emptied.'),
    target: z.optional(targetSchema),
  }),
  describe: ({ paths, target }) =>
    `Upload ${paths.map(quote).join(', ') || 'nothing'}${target ? ` to ${target.name}` : ''}`,

  async run({ paths, target }, context) {
    const files = await readAll(paths, context.files);
    if (target || files.length) await upload.run({ files, target }, context);
    else if (!(await context.stage.call('cancelChooser')))
      throw refusal('no-effect', 'There is no file chooser to cancel.', 'The app has opened none.', 'Leave this out.');
    return { files: files.map(({ name }) => name) };
  },
});

export const drop = defineBrowserCommand({
  name: 'drop',
  summary: 'Drop files or data on an element, as if dragged in from outside the page.',
  access: 'input',
  input: z.strictObject({
    target: targetSchema,
    paths: paths('Files from the working folder.'),
    data: help(z.optional(z.record(z.string(), z.string())), 'Text by its MIME type, such as text/plain.'),
  }),
  describe: ({ paths, target }) => `Drop ${paths.map(quote).join(', ') || 'data'} on ${target.name}`,

  async run({ target, paths, data = {} }, { files, withElement }) {
    const what = `Could not drop on ${target.name}.`;
    if (!paths.length && !Object.keys(data).length)
      throw refusal('invalid-step', what, 'There is nothing to drop.', 'Give paths or data.');
    const dropped = await readAll(paths, files);
    await withElement(target, async (element) => {
      if (await element.call('drop', dropped, data)) return { done: true };
      return { notYet: { code: 'no-effect', what, why: 'It does not accept this.', next: 'Target the drop zone.' } };
    });
    return { files: dropped.map(({ name }) => name), types: Object.keys(data) };
  },
});

export const download = defineBrowserCommand({
  name: 'download',
  summary: 'Save the last download that has not been saved, or wait for the next.',
  access: 'read',
  degraded: {
    without: 'downloads',
    reason: 'Only links with a download attribute are seen, and a script fetches their URL.',
  },
  input: z.strictObject({
    path: optionalText("Where to save it. By default downloads/ and the file's own name."),
    name: help(z._default(z.string(), '*'), 'Only a download with this name. * stands for anything.'),
  }),
  describe: ({ path }) => `Save the download${path ? ` to ${quote(path)}` : ''}`,

  async run({ path, name }, { stage, files, until, untilSettled, allow, settings }) {
    // A file that the last click is still asking for goes before an older one.
    await untilSettled();
    allow(settings.navigationTimeout);
    const file = await until<{ name: string; base64: string }>(async () => {
      const taken = await stage.tools.takeDownload({ name, timeout: settings.navigationTimeout });
      if (taken) return { done: taken };
      const why = stage.capabilities.has('downloads')
        ? `The app offered no file${name === '*' ? '' : ` named ${quote(name)}`}.`
        : 'This stage sees only links with a download attribute, and none that fits was clicked.';
      return { notYet: { code: 'timeout', what: 'No download came.', why, next: 'Click what starts it first.' } };
    });
    const bytes = fromBase64(file.base64);
    const saved = await files.write(path ?? `downloads/${harmless(file.name)}`, bytes, { private: !path });
    return { path: saved, name: file.name, bytes: bytes.length };
  },
});
