// The product's own browser search, loaded from source so that tests can run before a build.
import { runnerImport } from 'vite';
import { inProject } from '../project.mjs';

const { module } = await runnerImport(inProject('host/browser/find-browser.ts'));

export const { findBrowser, findFirefox, QUIET_ARGS } = module;
