// What finds a browser and serves the build to it. It is apart from host.mjs because it loads in a tenth of the time.
export * from '../../dist/esm/host/browser/find-browser.js';
export * from '../../dist/esm/host/dev-server/open-in-browser.js';
export * from '../../dist/esm/host/dev-server/serve-dist.js';
