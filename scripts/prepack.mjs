// Lets "npm pack" and an install from a git URL work in a fresh clone. For the latter npm runs "npm install" there, and
// with it "preprepare". "prepare" would do too, but npm warns about that one whenever the tarball is installed.
import { ensureBuild } from './setup/build.mjs';
import { ensurePackages } from './setup/packages.mjs';

await ensurePackages();
await ensureBuild();
