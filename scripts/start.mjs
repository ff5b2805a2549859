// Installs what is missing, builds, and serves the runner page and the demo.
import { fail, readArguments } from './project.mjs';
import { ensureBuild } from './setup/build.mjs';
import { ensurePackages } from './setup/packages.mjs';

const { values } = readArguments('npm start [-- --port N]', { options: { port: { type: 'string' } } });
const port = values.port === undefined ? undefined : Number(values.port);
if (port !== undefined && !(Number.isInteger(port) && port >= 1024 && port <= 65_535)) {
  fail(`--port must be a number from 1024 to 65535, not "${values.port}".`, 2);
}

await ensurePackages();
await ensureBuild();

const { DEFAULT_PORT, openInBrowser, serveDist } = await import('./built/browser.mjs');
const wanted = port ?? DEFAULT_PORT;
const server = await serveDist({ port: wanted });

// The browser stores flows by origin, so on another port they seem to be gone.
if (server.port !== wanted)
  console.log(`Port ${wanted} is taken, so this is ${server.port}. Each port has its own saved flows.`);
console.log(`
  Runner page  ${server.runnerUrl}
  Demo shop    ${server.demoUrl}

Press Ctrl+C to stop.`);
await openInBrowser(server.runnerUrl);
