// The built modules of host/ that tests and scripts use. Only this folder names their paths, so a move changes one line.
export * from '../../dist/esm/host/agent/attach/attach-server.js';
export * from '../../dist/esm/host/agent/command-names.js';
export * from '../../dist/esm/host/agent/flow-tools.js';
export * from '../../dist/esm/host/agent/open-session.js';
export * from '../../dist/esm/host/browser/launch.js';
export * from '../../dist/esm/host/cli/option-values.js';
export * from '../../dist/esm/host/cli/program.js';
export * from '../../dist/esm/host/cli/wildcards.js';
export * from '../../dist/esm/host/dev-server/guard.js';
export * from '../../dist/esm/host/dev-server/listen.js';
export * from '../../dist/esm/host/files.js';
export * from '../../dist/esm/host/playwright-stage/playwright-stage.js';
export * from '../../dist/esm/host/run/config.js';
export * from '../../dist/esm/host/run/flow-files.js';
export * from '../../dist/esm/host/run/run-on-page.js';
export * from '../../dist/esm/host/run/storage-state.js';
