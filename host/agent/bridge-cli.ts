import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DIST } from '../dist-folder.js';
import { keepOutOfGit } from '../git-ignore.js';
import { signed, writeOutput } from '../output-files.js';

/** `node <folder>/cli.js click target=Save` is `heal call`, from any folder. It runs as CommonJS and as a module. */
const script = (): string => `process.chdir(${JSON.stringify(process.cwd())});
process.argv.splice(2, 0, 'call', ...(process.argv.length > 2 ? [] : ['help']));
import(${JSON.stringify(pathToFileURL(join(DIST, 'esm/host/cli/heal.js')).href)});
`;

/** Somebody else's stays. WebCure's own works with the bridge's files. */
export async function writeBridgeCli(folder: string, force: boolean | undefined): Promise<void> {
  const path = join(folder, 'cli.js');
  await writeOutput(path, signed(path, script()), { force }).then(
    () => keepOutOfGit(path),
    () => undefined,
  );
}
