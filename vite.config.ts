import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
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

/**
 * Lit creates its Trusted Types policy as it loads. That would throw on a page that does not list the policy, and take the
 * name from an app that uses Lit itself, so it is put off until something is drawn.
 */
const latePolicy: Plugin = {
  name: 'late-trusted-types-policy',
  transform(code, id) {
    if (!id.endsWith('/lit-html/lit-html.js')) return undefined;
    const creation = /\w+\.createPolicy\("lit-html",\{createHTML:\w+=>\w+\}\)/;
    if (!creation.test(code)) this.error('lit-html creates its policy in another way now. Adapt vite.config.ts.');
    return `let latePolicy;${code.replace(creation, '{createHTML:(markup)=>(latePolicy??=$&).createHTML(markup)}')}`;
  },
};

/** Making a schema has no effect, so a bundle may leave out those that it does not use. heal-sdk.js then holds no zod. */
const pureSchemas: Plugin = {
  name: 'pure-schemas',
  transform(code, id) {
    if (!id.includes('/sdk/model/')) return undefined;
    const values = this.parse(code)
      .body.map((node) => (node.type === 'ExportNamedDeclaration' ? node.declaration : node))
      .flatMap((node) => (node?.type === 'VariableDeclaration' ? node.declarations : []))
      .flatMap(({ init }) => (init && /\bz\./.test(code.slice(init.start, init.end)) ? init : []));
    return values.reduceRight(
      (text, { start, end }) =>
        `${text.slice(0, start)}/* @__PURE__ */ (() => (${text.slice(start, end)}))()${text.slice(end)}`,
      code,
    );
  },
};

/** A `.static.ts` module is run while building, from dist/esm. A bundle gets its exports as JSON, and none of its imports. */
const staticModules: Plugin = {
  name: 'static-modules',
  async load(id) {
    if (!id.endsWith('.static.ts')) return undefined;
    const built = join(import.meta.dirname, 'dist/esm', relative(import.meta.dirname, id)).replace(/ts$/, 'js');
    const values = Object.entries((await import(pathToFileURL(built).href)) as object);
    return values.map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`).join('');
  },
};

/** What all bundles share. scripts/build/bundles.mjs lists them. */
export default defineConfig({
  logLevel: 'warn',
  publicDir: false,
  define: { 'process.env.NODE_ENV': '"production"' },
  plugins: [asciiOnly, latePolicy, pureSchemas, staticModules],
  build: {
    target: 'es2022',
    emptyOutDir: false,
    reportCompressedSize: false,
    // Without strict mode, a patch that the app calls bare would get our window as `this`.
    // Each bundle is one file. Library mode would leave the white space in ES modules.
    rolldownOptions: { output: { codeSplitting: false, minify: true, strict: true } },
  },
});
