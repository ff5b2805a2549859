import { defineConfig, type Plugin } from 'vite';

/**
 * A classic script is read in the encoding of the page that loads it, and only ASCII is the same in all of them.
 * The minifier's own `asciiOnly` leaves out tagged templates, which hold all of Lit's text.
 */
const asciiOnly: Plugin = {
  name: 'ascii-only',
  generateBundle(_options, files) {
    const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
    for (const file of Object.values(files)) {
      if (file.type === 'chunk') file.code = file.code.replace(/[\u0080-\uffff]/g, escape);
    }
  },
};

/** What all bundles share. scripts/build/bundles.mjs lists them. */
export default defineConfig({
  logLevel: 'warn',
  publicDir: false,
  define: { 'process.env.NODE_ENV': '"production"' },
  plugins: [asciiOnly],
  build: {
    target: 'es2022',
    emptyOutDir: false,
    reportCompressedSize: false,
    // Without strict mode, a patch that the app calls bare would get our window as `this`.
    // Each bundle is one file. Library mode would leave the white space in ES modules.
    rolldownOptions: { output: { codeSplitting: false, minify: true, strict: true } },
  },
});
