// The report as one HTML file: a summary in plain text, the results' lines, and the script that shows them.
import { proposalsOf } from '../flow/heal-review.js';
import type { ResultLine, RunLine } from '../model/results.js';
import { verdictOf, type Verdict } from '../model/run-verdict.js';
import { summariseRun } from '../model/run.js';
import { newId } from '../util/id.js';

/** What the page needs of a run before anybody opens it. */
export interface RunFacts extends Pick<RunLine, 'file' | 'row' | 'earlier'> {
  verdict: Verdict;
  /** It passed without a heal. */
  isClean: boolean;
  duration: number;
  proposals: number;
  screenshots: number;
}

const escaped = (text: string): string =>
  text.replace(/[^\P{Cc}\t\n]/gu, '\ufffd').replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

export function factsOfRun({ file, row, earlier, events, screenshots = [] }: RunLine): RunFacts {
  const run = summariseRun(events);
  const isClean = run.status === 'passed' && !run.heals.length;
  return {
    file,
    row,
    earlier,
    verdict: verdictOf(run),
    isClean,
    duration: run.duration,
    proposals: proposalsOf(run).length,
    screenshots: screenshots.length,
  };
}

/** Each is parsed only when it is needed, which keeps a large report quick. */
export function reportLine(line: ResultLine): string {
  const kind = 'type' in line ? line.type : 'header';
  const id = 'id' in line ? ` id="${escaped(`${kind}:${line.id}`)}"` : '';
  const facts = 'events' in line ? ` data-facts="${escaped(JSON.stringify(factsOfRun(line)))}"` : '';
  return `<script type="application/json" class="${kind}"${id}${facts}>${JSON.stringify(line).replaceAll('<', '\\u003c')}</script>\n`;
}

export interface ReportFrame {
  /** Shown where scripts do not run, as under Jenkins's default policy. */
  summary: string;
  /** The text of heal-report.js. */
  script: string;
  /** Lets the page send decisions to the server that it came from. */
  isReview?: boolean;
}

/** What stands before and after the lines. The page loads nothing, and runs no script but its own. */
export function reportFrame({ summary, script, isReview }: ReportFrame): [start: string, end: string] {
  const nonce = newId();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'unsafe-inline' data:; img-src data:; font-src data:; base-uri 'none'; form-action 'none'${isReview ? "; connect-src 'self'" : ''}`;
  const start = `<!doctype html>
<html lang="en" data-heal-report><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="light dark">
${isReview ? '<meta name="heal-review">' : ''}<link rel="icon" href="data:,"><title>Heal report</title></head>
<body><pre id="summary" style="white-space: pre-wrap">${escaped(summary)}</pre>
`;
  return [start, `<script nonce="${nonce}">${script.replace(/<(?=\/script|!--)/gi, '\\x3c')}</script></body></html>\n`];
}
