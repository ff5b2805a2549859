// Lets "npm pack" work in a fresh clone.
import { ensureBuild } from './setup/build.mjs';
import { ensurePackages } from './setup/packages.mjs';

await ensurePackages();
await ensureBuild();
