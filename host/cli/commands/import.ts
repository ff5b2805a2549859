import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import type { Flow } from '../../../sdk/model/flow.js';
import { counted, say, warn } from '../terminal.js';
import { expandWildcards } from '../wildcards.js';

async function importFiles(files: readonly string[], { out, force }: { out: string; force?: boolean }): Promise<void> {
  const { flowToJson } = await import('../../../sdk/formats/flow-file.js');
  const { flowFileName } = await import('../../../sdk/formats/flow-file-name.js');
  const { noteText } = await import('../../../sdk/formats/import/conversion.js');
  const { importFile } = await import('../../../sdk/formats/import/import-file.js');
  const { readBytes, shownPath, writeWhole } = await import('../../files.js');
  const written = new Set<string>();
  /** Git on Windows changes the line ends. */
  const textIn = async (path: string): Promise<string> =>
    Buffer.from(await readBytes(path))
      .toString()
      .replaceAll('\r\n', '\n');

  /** A file that is there already may have been edited, or have gained its fingerprints. */
  async function fileFor(flow: Flow): Promise<{ path: string; text: string }> {
    const first = join(out, flowFileName(flow));
    for (let number = 1; ; number++) {
      const path = number === 1 ? first : first.replace(/\.flow\.json$/, `-${number}$&`);
      if (written.has(path)) continue;
      // The runner page opens only one of two files with the same id.
      const text = flowToJson(number === 1 ? flow : { ...flow, id: `${flow.id}-${number}` });
      if (force || !existsSync(path) || (await textIn(path)) === text) return { path, text };
    }
  }

  // All are read before any is written.
  const projects = [];
  for (const file of expandWildcards(files)) projects.push({ file, ...importFile(await readBytes(file), file) });
  for (const { file, flows, notes, baseUrl = 'URL' } of projects) {
    say(`Imported ${counted(flows.length, 'flow')} from ${file}:`);
    for (const flow of flows) {
      const { path, text } = await fileFor(flow);
      written.add(path);
      await writeWhole(path, text);
      say(`  ${shownPath(path)} (${counted(flow.steps.length, 'step')})`);
    }
    const failing = notes.filter(({ fails }) => fails);
    for (const note of notes) if (!note.fails) say(`Note: ${noteText(note)}`);
    if (failing.length) warn(`${counted(failing.length, 'step')} could not be converted, and will fail when reached:`);
    for (const note of failing) warn(`  ${noteText(note)}`);
    say(`To run them: heal run ${/\s/.test(out) ? `"${out}"` : out} --base-url ${baseUrl}`);
  }
}

export function addImport(program: Command): void {
  program
    .command('import')
    .description('Turn Selenium IDE projects and Chrome Recorder recordings into flows.')
    .argument('<files...>', '.side files, and recordings as JSON')
    .option('--out <folder>', 'where the flows go', 'flows')
    .option('--force', 'replace files of the same name, instead of numbering the new ones')
    .action(importFiles);
}
