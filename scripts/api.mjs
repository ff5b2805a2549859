// Compares what users can depend on with the checked-in listing, so that no change to it goes unseen.
import { readFileSync, writeFileSync } from 'node:fs';
import { fail, inProject, readArguments } from './project.mjs';
import { ensureBuild } from './setup/build.mjs';

const LISTING = 'docs/public-api.txt';
const { values } = readArguments('npm run api [-- --update]', {
  options: { update: { type: 'boolean', default: false } },
});

await ensureBuild();
// These read the build, so they load only now.
const { listExports } = await import('./api/exports.mjs');
const { listSubcommands } = await import('./api/subcommands.mjs');
const { listStepCommands } = await import('./api/step-commands.mjs');

const head = `Heal's public API. "npm run api" compares it with the build, and "npm run api -- --update" writes it.`;
const listing = `${[head, await listExports(), listSubcommands(), listStepCommands()].join('\n\n')}\n`;

/** The lines that `text` has more often than `other`, each with its number. */
function linesBeyond(text, other, sign) {
  const left = other.split('\n');
  return text.split('\n').flatMap((line, index) => {
    const twin = left.indexOf(line);
    if (twin < 0) return `${sign} ${index + 1}: ${line}`;
    left.splice(twin, 1);
    return [];
  });
}

if (values.update) writeFileSync(inProject(LISTING), listing);
const checkedIn = readFileSync(inProject(LISTING), 'utf8');
if (checkedIn !== listing) {
  const changes = [...linesBeyond(checkedIn, listing, '-'), ...linesBeyond(listing, checkedIn, '+')];
  fail(`The public API differs from ${LISTING}:
${changes.join('\n')}
If that is meant, run "npm run api -- --update" and commit the listing.`);
}
console.log(`The public API is as in ${LISTING}.`);
