// Minifying strips the notices that the bundled packages' licences ask us to keep, so they go into one file beside the bundles.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inProject } from '../project.mjs';

/** These are published with their dependencies inside, where our bundler does not see them. */
const PREBUNDLED = /^(@rrweb\/|rrweb|rrdom$|postcss$)/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice)/i;
const RULE = '='.repeat(100);

const folderOf = (name) => inProject('node_modules', name);
const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** The folder of the package that holds a module, or undefined for a module of ours. */
function packageFolderOf(moduleId) {
  const path = moduleId.replaceAll('\\', '/');
  if (path.endsWith('/dist/rrweb-in-window.js')) return folderOf('@rrweb/record');
  const inPackages = inProject('node_modules').replaceAll('\\', '/');
  const [folder] = (path.startsWith(inPackages) && /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(path)) || [];
  return folder && join(folder);
}

function withPrebundled(folders) {
  const all = new Set(folders);
  for (const folder of all) {
    const { name, dependencies = {} } = manifestOf(folder);
    if (!PREBUNDLED.test(name)) continue;
    for (const inner of Object.keys(dependencies)) if (!inner.startsWith('@types/')) all.add(folderOf(inner));
  }
  return all;
}

function noticeOf(folder, { name, license }) {
  const files = readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
  if (files.length > 0) return files.map((file) => readFileSync(join(folder, file), 'utf8').trim()).join('\n\n');
  if (license !== 'MIT') throw new Error(`${name} is bundled, but has no licence file. Add its text here.`);
  const ours = readFileSync(inProject('LICENSE'), 'utf8');
  return `The package has no licence file, and declares the MIT licence. The copyright is its contributors'.

${ours.slice(ours.indexOf('Permission')).trim()}`;
}

function sectionOf(folder, bundles) {
  const manifest = manifestOf(folder);
  const { name, version, license, repository } = manifest;
  return [
    RULE,
    `${name} ${version} (${license})`,
    ...(repository ? [`Source: ${repository.url ?? repository}`] : []),
    `In: ${bundles.sort().join(', ')}`,
    '',
    noticeOf(folder, manifest).replaceAll('\r\n', '\n'),
  ].join('\n');
}

/** `modulesByBundle` maps each built file to the ids of the modules in it. */
export function licencesText(modulesByBundle) {
  const bundlesByFolder = new Map();
  for (const [bundle, ids] of modulesByBundle) {
    for (const folder of withPrebundled(ids.map(packageFolderOf).filter(Boolean)))
      bundlesByFolder.set(folder, [...(bundlesByFolder.get(folder) ?? []), bundle]);
  }
  const sections = [...bundlesByFolder].map(([folder, bundles]) => sectionOf(folder, bundles)).sort();
  const head = 'The files in this folder hold code from the packages below. The build generates this list.';
  return `${[head, ...sections].join('\n\n')}\n`;
}
