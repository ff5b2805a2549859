import { build } from 'vite';

await build({
  configFile: false,
  logLevel: 'warn',
  build: {
    emptyOutDir: false,
    lib: { entry: 'recorder-ui/sdk-entry.ts', formats: ['iife'], name: 'healSdk', fileName: () => 'heal-sdk.js' },
  },
});
