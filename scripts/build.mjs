// Writes dist/: the browser's bundles, and the ES modules and types in dist/esm.
import { existsSync } from 'node:fs';
import { chmod, cp, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { build } from 'vite';
import { bookmarkletUrl } from './build/bookmarklet-url.mjs';
import { BUNDLES, COPIES } from './build/bundles.mjs';
import { licencesText } from './build/licences.mjs';
import { writeRrwebInWindow } from './build/rrweb-in-window.mjs';
import { hashOfSources, writeStamp } from './build/stamp.mjs';
import { fail, HEAL, inProject, listFiles, readArguments, ROOT, runNode } from './project.mjs';

readArguments('npm run build', {});

function refuseSharedOutputs() {
  for (const bundle of BUNDLES) {
    const first = BUNDLES.find(({ output }) => output === bundle.output);
    if (first !== bundle) fail(`${first.entry} and ${bundle.entry} both build dist/${bundle.output}. Rename one.`);
  }
}

async function writeBundles() {
  const modulesByBundle = new Map();
  for (const { entry, format, output } of BUNDLES) {
    const lib = { entry, formats: [format], name: 'healBundle', fileName: () => output };
    const [result] = [await build({ root: ROOT, build: { lib } })].flat();
    modulesByBundle.set(
      output,
      result.output.flatMap(({ moduleIds = [] }) => moduleIds),
    );
  }
  await writeFile(inProject('dist/third-party-licences.txt'), licencesText(modulesByBundle));
  for (const { entry, output } of COPIES) {
    await cp(inProject(entry), inProject('dist', output), { recursive: true });
  }
  const script = await readFile(inProject('dist/heal-bookmarklet.js'), 'utf8');
  await writeFile(inProject('dist/heal-bookmarklet.txt'), bookmarkletUrl(script));
  // A module, since the runner page may be allowed to import from Heal's folder but not to fetch from it.
  const report = await readFile(inProject('dist/heal-report.js'), 'utf8');
  await writeFile(inProject('dist/heal-report-text.js'), `export default ${JSON.stringify(report)};\n`);
}

/** dist/esm stays, so that tsc redoes only what changed. It never deletes the output of a source that is gone, though. */
async function clearDist() {
  const hasSource = (output) => existsSync(inProject(output.replace(/^dist\/esm\/(.*)\.js$/, '$1.ts')));
  const kept = listFiles(['dist/esm'], '.js').every(hasSource) && 'esm';
  await mkdir(inProject('dist'), { recursive: true });
  for (const name of await readdir(inProject('dist'))) {
    if (name !== kept) await rm(inProject('dist', name), { recursive: true });
  }
}

/** TypeScript 7 takes a seventh of the time. Version 6 is installed too, since typescript-eslint needs its API. */
async function writeModules() {
  if ((await runNode(['node_modules/typescript-native/bin/tsc', '--build', 'host'])) !== 0) process.exitCode = 1;
  else await chmod(HEAL, 0o755);
}

// Under any other inherited value, Vite would bundle Lit's development build.
process.env.NODE_ENV = 'production';

refuseSharedOutputs();
const sources = hashOfSources();
await clearDist();
await writeRrwebInWindow();
await writeModules();
await writeBundles();
if (!process.exitCode) await import('./build/schemas.mjs');
if (!process.exitCode) writeStamp(sources);
