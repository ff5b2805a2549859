import { existsSync, readFileSync } from 'node:fs';
import { fail, inProject, runNpm } from '../project.mjs';

const readJson = (...path) => JSON.parse(readFileSync(inProject(...path), 'utf8'));

function isInstalled([folder, { version, optional }]) {
  if (!existsSync(inProject(folder, 'package.json'))) return optional === true;
  return readJson(folder, 'package.json').version === version;
}

function requireSupportedNode() {
  const oldest = readJson('package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) >= 0) return;
  fail(`Heal needs Node ${oldest} or later, and this is ${process.versions.node}. Get a newer one from nodejs.org.`);
}

/** Installs the lock file's packages, unless they are all there. */
export async function ensurePackages() {
  requireSupportedNode();
  if (Object.entries(readJson('package-lock.json').packages).every(isInstalled)) return;

  console.log('Installing packages…');
  // No package needs its install script.
  const code = await runNpm('ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
  if (code !== 0) fail('Could not install the packages. Fix what npm reports above, then try again.');
}
