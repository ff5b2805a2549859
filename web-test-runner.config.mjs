import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner-chrome';

const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
if (process.getuid?.() === 0) args.push('--no-sandbox');

export default {
  files: ['{sdk,recorder-ui,runner-page}/**/*.test.ts'],
  nodeResolve: true,
  concurrency: 1,
  browsers: [chromeLauncher({ launchOptions: { args } })],
  plugins: [esbuildPlugin({ ts: true, tsconfig: 'tsconfig.base.json' })],
  testFramework: { config: { timeout: 30_000 } },
};
