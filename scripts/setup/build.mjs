import { isBuilt } from '../build/stamp.mjs';
import { fail, runNode } from '../project.mjs';

/** Builds, unless no source has changed since the last whole build. */
export async function ensureBuild() {
  if (isBuilt()) return;
  console.log('Building…');
  if ((await runNode(['scripts/build.mjs'])) !== 0)
    fail('The build failed. Fix what it reports above, then try again.');
}
