import { create } from 'xmlbuilder2';
import { firstFailure } from '../../sdk/model/run-verdict.js';
import { problemText } from '../../sdk/model/problem.js';
import type { Summary, TestResult } from '../run/results.js';
import { failureLines, healLines, warningLines } from '../../sdk/results/run-text.js';
import { aiLines, plain } from './messages.js';

type Node = ReturnType<typeof create>;

const time = (results: readonly TestResult[]): string =>
  (results.reduce((sum, { run }) => sum + (run?.duration ?? 0), 0) / 1000).toFixed(3);

/** The library lets what looks like an entity through, so `&lt;` from a page would turn into `<`. */
const text = (value: string): string => value.replaceAll('&', '&amp;');

/** Jenkins takes what stands before the last dot for a package, so only folders are joined by dots. */
const classNameOf = ({ suite, file }: TestResult): string =>
  (suite ? [suite] : file.replace(/(\.flow)?\.json$/i, '').split('/'))
    .filter((part) => !/^\.*$/.test(part))
    .map((part) => part.replaceAll('.', '_'))
    .join('.');

const counts = (results: readonly TestResult[]): Record<string, string | number> => ({
  tests: results.length,
  failures: results.filter(({ outcome }) => outcome === 'failed').length,
  errors: 0,
  skipped: results.filter(({ outcome }) => outcome === 'stopped' || outcome === 'quarantined').length,
  time: time(results),
});

function addCase(suite: Node, result: TestResult, name: string): void {
  const { file, run, outcome, files, notes = [], stability = [] } = result;
  const node = suite.ele('testcase', {
    name: text(name),
    classname: text(classNameOf(result)),
    file: text(file),
    time: time([result]),
  });
  const heals = healLines(run);
  const properties = Object.entries({
    healed: outcome === 'healed' && heals.length,
    flaky: result.flaky,
    ...(run?.aiCalls && { aiCalls: run.aiCalls, aiCost: run.aiCost?.toFixed(6) ?? 'unknown' }),
  }).filter(([, value]) => value);
  const list = properties.length ? node.ele('properties') : undefined;
  for (const [key, value] of properties) list?.ele('property', { name: key, value: String(value) });

  const problem = result.problem ?? (run && firstFailure(run)?.problem);
  const message = text(plain(problem ? problemText(problem) : ''));
  if (outcome === 'failed')
    node.ele('failure', { message, type: problem?.code ?? 'crash' }).txt(text(plain(failureLines(result).join('\n'))));
  if (outcome === 'quarantined') node.ele('skipped', { message: `Quarantined. ${message}` });
  if (outcome === 'stopped') node.ele('skipped', { message: 'The run was interrupted.' });

  // Jenkins and GitLab show the files that are named like this.
  const attachments = [files.screenshot, files.dom, files.video].flatMap((path) =>
    path ? `[[ATTACHMENT|${path}]]` : [],
  );
  const output = [
    ...[...stability, ...heals, ...aiLines(result), ...warningLines(run), ...notes].map(plain),
    ...attachments,
  ];
  if (output.length) node.ele('system-out').txt(text(output.join('\n')));
}

export function junitReport(results: readonly TestResult[], summary: Summary): string {
  const startedAt = Date.now() - summary.duration;
  const document = create({ version: '1.0', encoding: 'UTF-8', invalidCharReplacement: '\ufffd' });
  const root = document.ele('testsuites', { name: 'Heal', ...counts(results) });
  const suites = new Map<string, TestResult[]>();
  for (const result of results) {
    const name = result.suite ?? 'Flows';
    if (!suites.get(name)?.push(result)) suites.set(name, [result]);
  }
  // GitLab keeps only the first of two cases with one name.
  const names = new Set<string>();
  for (const [name, members] of suites) {
    const suite = root.ele('testsuite', {
      name: text(name),
      ...counts(members),
      timestamp: new Date(startedAt).toISOString().slice(0, 19),
    });
    for (const result of members) {
      addCase(suite, result, names.has(result.name) ? `${result.name} (${result.file})` : result.name);
      names.add(result.name);
    }
  }
  return `${document.end({ prettyPrint: true })}\n`;
}
