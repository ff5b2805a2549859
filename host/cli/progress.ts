import { clearLine, cursorTo } from 'node:readline';
import type { RunEvent } from '../../sdk/model/run.js';
import { resultLines, seconds, summaryText } from '../reports/messages.js';
import type { Summary, TestResult } from '../run/results.js';
import { plain, styled, type Style } from './terminal.js';

const MARKS: Record<TestResult['outcome'], [mark: string, style: Style]> = {
  passed: ['✓', 'green'],
  healed: ['✓', 'yellow'],
  failed: ['✗', 'red'],
  quarantined: ['✗', 'gray'],
  stopped: ['-', 'gray'],
};

const indented = (lines: readonly string[]): string[] =>
  lines.filter(Boolean).map((line) => plain(line).replace(/^/gm, '    '));

/** A line for each result, and on a terminal one more for the step that is running. */
export class Progress {
  readonly #steps = new Map<string, readonly { description: string }[]>();
  readonly #files = new Set<string>();

  constructor(
    private readonly total: number,
    private readonly verbose: boolean,
  ) {}

  #print(lines: readonly string[], status = ''): void {
    const { stdout } = process;
    if (stdout.isTTY) {
      cursorTo(stdout, 0);
      clearLine(stdout, 0);
    }
    for (const line of lines) stdout.write(`${line}\n`);
    if (stdout.isTTY)
      stdout.write(
        styled(
          'gray',
          plain(status)
            .replace(/\s+/g, ' ')
            .slice(0, Math.max(stdout.columns - 10, 0)),
        ),
      );
  }

  event(name: string, event: RunEvent): void {
    if (event.type === 'run-started') this.#steps.set(name, event.steps);
    if (event.type === 'step-started') {
      this.#print(
        [],
        `[${this.#files.size}/${this.total}] ${name}: ${this.#steps.get(name)?.[event.index]?.description ?? ''}`,
      );
    }
    const detail = this.verbose && this.#detail(event);
    if (detail) this.#print([styled('gray', plain(`  [${name}] ${detail}`))]);
  }

  #detail(event: RunEvent): string | undefined {
    if (event.type === 'console') return `console.${event.level}: ${event.text}`;
    if (event.type === 'request') return `${event.method} ${event.url}: ${event.failure ?? event.status}`;
    if (event.type !== 'step-finished') return undefined;
    const { status, number, description, duration, notes = [] } = event.result;
    return [`${number ?? event.index + 1}. ${description}: ${status} (${duration} ms)`, ...notes].join(' ');
  }

  result(result: TestResult): void {
    const { name, file, outcome, flaky, run } = result;
    this.#files.add(file);
    this.#steps.delete(name);
    const [mark, style] = MARKS[outcome];
    const facts = [file, run && seconds(run.duration), outcome !== 'passed' && outcome, flaky && 'flaky'];
    this.#print([
      `${styled(style, mark)} ${plain(name)} ${styled('gray', plain(`(${facts.filter(Boolean).join(', ')})`))}`,
      ...indented(resultLines(result)),
    ]);
  }

  end(summary: Summary, hints: readonly string[], isAiOn = false): void {
    this.#print([
      '',
      styled(summary.status === 'passed' ? 'green' : 'red', summaryText(summary, isAiOn)),
      ...hints.map(plain),
    ]);
  }
}
