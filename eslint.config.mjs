import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import { importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import ts from 'typescript-eslint';

/** A folder imports only from the lines above its own. */
const IMPORT_ORDER = [
  ['sdk/util'],
  ['sdk/secrets'],
  ['sdk/model'],
  ['sdk/outcome'],
  ['sdk/dom', 'sdk/flow', 'sdk/runtime'],
  ['sdk/store', 'sdk/fingerprint'],
  ['sdk/healing'],
  ['sdk/locate', 'sdk/observe'],
  ['sdk/injected'],
  ['sdk/stage'],
  ['sdk/frame-stage', 'sdk/traffic'],
  ['sdk/commands', 'sdk/checks'],
  ['sdk/ai', 'sdk/results'],
  ['sdk/run', 'sdk/record', 'sdk/formats'],
  ['sdk/agent'],
  ['recorder-ui'],
  ['runner-page', 'host'],
];

const zones = IMPORT_ORDER.flatMap((line, index) =>
  line.map((folder) => ({
    target: folder,
    from: [
      ...IMPORT_ORDER.slice(index)
        .flat()
        .filter((other) => other !== folder),
      'scripts',
      'test',
      'test-fixtures',
      'bench',
    ],
    message: `${folder} may import only from the lines above its own in IMPORT_ORDER (eslint.config.mjs).`,
  })),
);

export default defineConfig(
  globalIgnores(['dist', 'tmp']),
  js.configs.recommended,
  ts.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      // An interface gives a schema's type a name that declarations keep.
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'with-single-extends' }],
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    name: 'source',
    files: ['{sdk,recorder-ui,runner-page,host}/**/*.ts'],
    ignores: ['**/*.test.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-import-type-side-effects': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      // An async function without await is how a synchronous body meets an asynchronous interface.
      '@typescript-eslint/require-await': 'off',
      // Lit calls a template's listeners with the component as `this`.
      '@typescript-eslint/unbound-method': 'off',
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }],
    },
  },
  {
    name: 'browser tests',
    files: ['**/*.test.ts'],
    // Chai's assertions can be bare expressions, as in `expect(x).to.be.true`.
    rules: { '@typescript-eslint/no-unused-expressions': 'off' },
  },
  {
    name: 'examples',
    files: ['examples/**/*.js'],
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
  },
  { name: 'Node scripts', files: ['**/*.mjs'], languageOptions: { globals: globals.node } },
  {
    name: 'code that runs in a page',
    files: ['{test,test-fixtures,bench}/**/*.{js,mjs}', 'host/**/*.test.mjs', 'scripts/**/*.mjs'],
    languageOptions: { globals: { ...globals.browser, heal: 'readonly' } },
  },
  {
    name: 'what the benchmarks put into pages',
    files: ['bench/*.mjs'],
    languageOptions: {
      globals: { finder: 'readonly', SimiloBaseline: 'readonly', markOf: 'readonly', reportPress: 'readonly' },
    },
  },
  {
    name: "classic scripts, whose top-level names are used by the benchmark apps' pages",
    files: ['bench/{apps,batches}/**/*.js'],
    languageOptions: {
      sourceType: 'script',
      globals: { $: 'readonly', React: 'readonly', antd: 'readonly', MaterialUI: 'readonly' },
    },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { vars: 'local' }] },
  },
);
