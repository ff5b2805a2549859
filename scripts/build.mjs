// Writes dist/. With --bundles it leaves the ES modules and types in dist/esm as they are, which is quicker.
import { chmod, cp, readFile, rm, writeFile } from 'node:fs/promises';
import { build } from 'vite';
import { bookmarkletUrl } from './build/bookmarklet-url.mjs';
import { BUNDLES, COPIES } from './build/bundles.mjs';
import { licencesText } from './build/licences.mjs';
import { writeRrwebInWindow } from './build/rrweb-in-window.mjs';
import { hashOfSources, removeStamp, writeStamp } from './build/stamp.mjs';
import { fail, inProject, readArguments, ROOT, runNode } from './project.mjs';

const { values } = readArguments('npm run build [-- --bundles]', {
  options: { bundles: { type: 'boolean', default: false } },
});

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
}

/** In turn, because both projects write the modules that host/ imports from sdk/. */
async function writeModules() {
  for (const project of ['tsconfig.json', 'host/tsconfig.json']) {
    const code = await runNode(['node_modules/typescript/bin/tsc', '--project', project]);
    if (code !== 0) process.exitCode = 1;
  }
  await chmod(inProject('dist/esm/host/cli/heal.js'), 0o755);
}

// Under any other inherited value, Vite would bundle Lit's development build.
process.env.NODE_ENV = 'production';

refuseSharedOutputs();
const sources = hashOfSources();
if (values.bundles) removeStamp();
else await rm(inProject('dist'), { recursive: true, force: true });
await writeRrwebInWindow();
await Promise.all([writeBundles(), values.bundles || writeModules()]);
if (!values.bundles && !process.exitCode) writeStamp(sources);
