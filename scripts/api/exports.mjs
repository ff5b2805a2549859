import { readFileSync } from 'node:fs';
import { format } from 'prettier';
import ts from 'typescript';
import { inProject } from '../project.mjs';

const manifest = JSON.parse(readFileSync(inProject('package.json'), 'utf8'));
const ENTRIES = [
  ...Object.entries(manifest.exports).flatMap(([path, { types }]) =>
    types ? { title: `import from '${manifest.name}${path.slice(1)}'`, file: types } : [],
  ),
  { title: 'heal.run in heal-runner.html', file: 'dist/esm/runner-page/app/run-api.d.ts', only: 'RunApi' },
  {
    title: 'The rest of heal in heal-runner.html',
    file: 'dist/esm/runner-page/app/command-api.d.ts',
    only: 'CommandApi',
  },
];
const IN_FULL = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

const program = ts.createProgram(
  ENTRIES.map(({ file }) => inProject(file)),
  { module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2022, strict: true, skipLibCheck: true },
);
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });

const original = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const isOurs = (node) => !program.isSourceFileFromExternalLibrary(node) && !program.isSourceFileDefaultLibrary(node);

const written = (node) => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
const isInferred = (node) => ts.isTypeAliasDeclaration(node) && /\btypeof\b/.test(written(node));
const spelt = (node) =>
  checker.typeToString(checker.getTypeAtLocation(node), undefined, IN_FULL | ts.TypeFormatFlags.InTypeAlias);

/** A type that is inferred from a schema is spelt out, since its declaration says only where it comes from. */
function sourceOf(nodes) {
  const inferred = nodes.filter(isInferred).sort((a, b) => spelt(b).length - spelt(a).length);
  const withNames = (text, own) =>
    inferred.reduce((so, node) => (node === own ? so : so.replaceAll(spelt(node), node.name.text)), text);
  return nodes.map((node) => {
    if (isInferred(node))
      return `type ${node.name.text} = ${withNames(spelt(node), node)};`.replaceAll(' | undefined', '');
    return ts.isVariableDeclaration(node) ? `declare const ${written(node)};` : written(node).replace(/^export /, '');
  });
}

/** Adds the types of ours that a declaration names. */
function addNamedTypes(node, symbols) {
  const name = ts.isTypeReferenceNode(node)
    ? node.typeName
    : ts.isExpressionWithTypeArguments(node)
      ? node.expression
      : ts.isImportTypeNode(node) && node.qualifier;
  const symbol = name && original(checker.getSymbolAtLocation(name));
  if (symbol && !(symbol.flags & ts.SymbolFlags.TypeParameter) && isOurs(symbol.declarations[0].getSourceFile()))
    symbols.add(symbol);
  node.forEachChild((child) => void addNamedTypes(child, symbols));
}

const byName = (a, b) => (a.name < b.name ? -1 : Number(a.name > b.name));

/** Each entry point's names, and then the declarations of those and of every type that they lead to. */
export async function listExports() {
  const symbols = new Set();
  const sections = ENTRIES.map(({ title, file, only }) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(inProject(file)));
    const names = checker
      .getExportsOfModule(module)
      .filter(({ name }) => !only || name === only)
      .sort(byName);
    const lines = names.map((symbol) => {
      const { name, flags, declarations } = original(symbol);
      if (isOurs(declarations[0].getSourceFile())) symbols.add(original(symbol));
      return `${flags & ts.SymbolFlags.Value ? '' : 'type '}${name === symbol.name ? name : `${name} as ${symbol.name}`}`;
    });
    return `## ${title}\n\n${lines.join('\n')}`;
  });
  for (const { declarations } of symbols) for (const node of declarations) addNamedTypes(node, symbols);

  const source = sourceOf([...symbols].sort(byName).flatMap(({ declarations }) => declarations));
  const files = Object.entries(manifest.exports).flatMap(([path, { types }]) => (types ? [] : path));
  return [
    ...sections,
    `## Files\n\n${files.join('\n')}`,
    `## Declarations\n\n${(await format(source.join('\n'), { parser: 'typescript', printWidth: 120, singleQuote: true })).trim()}`,
  ].join('\n\n');
}
