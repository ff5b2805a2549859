import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sdk: { type: 'string', default: 'dist' },
    'recorded-with': { type: 'string' },
    with: { type: 'string', default: 'heal' },
    hosts: { type: 'string' },
    keep: { type: 'string' },
    json: { type: 'string' },
    verbose: { type: 'boolean', default: false },
  },
});

export const contenderNames = values.with.split(',');
export const hostNames = values.hosts?.split(',');
export const keepFolder = values.keep && resolve(values.keep);
export const verbose = values.verbose;
export const sdkFolder = resolve(values.sdk);
export const usesSdk = contenderNames.includes('heal');
if (usesSdk && !existsSync(join(sdkFolder, 'heal-sdk.js'))) {
  console.log(`No heal-sdk.js in ${values.sdk}: build first, or pass --sdk`);
  process.exit(1);
}

/** The file of the `heal` command, as the package beside the built files names it. */
export const healBin = () =>
  join(sdkFolder, '..', JSON.parse(readFileSync(join(sdkFolder, '../package.json'))).bin.heal);

/** Where the built files are served, and the tag a staging build would carry. */
export const SDK_MOUNT = { '/heal/': sdkFolder, '/heal-earlier/': resolve(values['recorded-with'] ?? sdkFolder) };
export const SDK_TAG = usesSdk ? '<script src="/heal/heal-sdk.js" data-ui="off"></script>' : '';
/** The tag that `flows` records with: an earlier release's, given `--recorded-with`. */
export const RECORDER_TAG = values['recorded-with'] ? SDK_TAG.replace('/heal/', '/heal-earlier/') : SDK_TAG;

/** The names given on the command line, as prefixes; all of them where none is given. */
export const chosen = (all) =>
  all.filter((name) => !positionals.length || positionals.some((prefix) => name.startsWith(prefix)));

export function save(figures) {
  if (values.json) writeFileSync(values.json, JSON.stringify(figures, null, 1) + '\n');
}
