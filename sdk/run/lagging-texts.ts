import { isRefused } from '../outcome/calls.js';
import type { Difference } from '../outcome/compare-call.js';
import { plainWords } from '../outcome/values.js';
import type { Stage } from '../stage/stage.js';
import type { RunSpan } from './run-spans.js';

interface Lagging {
  span: RunSpan;
  difference: Difference;
  text: string;
}

/** An app that does not look again has a stale page, whatever its server holds. */
function hasReadAfterWriting({ calls }: RunSpan): boolean {
  const write = calls.findIndex(({ call }) => call.role === 'write' && !!call.answer && !isRefused(call));
  return write >= 0 && calls.slice(write).some(({ call }) => call.role === 'read' && !call.isForm && !call.foreign);
}

/** A server with a cache may accept a write and leave it out of its next answer. A later step then has to show it. */
export class LaggingTexts {
  #open: Lagging[] = [];

  /** The first that no step has shown. */
  get missing(): Lagging | undefined {
    return this.#open[0];
  }

  /** Takes over the differences, if a lagging server explains all of them. */
  adopt(span: RunSpan, differences: readonly Difference[]): boolean {
    const lagging = differences.flatMap((difference) =>
      difference.unshown ? { span, difference, text: difference.unshown } : [],
    );
    if (!lagging.length || lagging.length < differences.length || !hasReadAfterWriting(span)) return false;
    this.#open.push(...lagging);
    return true;
  }

  /** Gives a warning for each that shows now. A text that has been typed again may be the page's echo. */
  async look(stage: Stage, spans: readonly RunSpan[]): Promise<string[]> {
    if (!this.#open.length) return [];
    const { counts } = await stage.call('readPage', { typed: this.#open.map(({ text }) => text), rows: [] });
    const isRetyped = ({ span, text }: Lagging): boolean =>
      spans
        .slice(spans.indexOf(span) + 1)
        .some(({ input }) => input.kind === 'typed' && plainWords(input.texts.join(' ')).includes(plainWords(text)));
    const shown = this.#open.filter((lagging) => counts[lagging.text] && !isRetyped(lagging));
    this.#open = this.#open.filter((lagging) => !shown.includes(lagging));
    return shown.map(({ difference }) => `${difference.text} It shows only now, so the server was late.`);
  }
}
