import { parseStep } from '../../commands/catalogue.js';
import { expandComponents } from '../../flow/expand-components.js';
import { withoutTokens } from '../../flow/stored-tokens.js';
import type { Flow } from '../../model/flow.js';
import { toChromeRecording } from './chrome-recorder.js';
import { python } from './code/python.js';
import { toTestFile } from './code/test-file.js';
import { typescript } from './code/typescript.js';
import { stemOf, type Exported, type ExportFormat, type ExportOptions } from './exported.js';
import { toMarkdown } from './markdown.js';

const EXPORTERS: Record<ExportFormat, (flow: Flow, options: ExportOptions) => Exported> = {
  playwright: (flow, options) => toTestFile(flow, typescript, options),
  pytest: (flow, options) => toTestFile(flow, python, options),
  markdown: toMarkdown,
  'chrome-recorder': toChromeRecording,
};

/** With its components and defaults written out, and without values that somebody has given its secrets by hand. */
function prepared(written: Flow): Flow {
  const flow = withoutTokens(expandComponents(written));
  const open = (values: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(values).filter(([name]) => !flow.secrets.includes(name)));
  return {
    ...flow,
    variables: open(flow.variables),
    data: flow.data?.rows.length ? { rows: flow.data.rows.map(open) } : undefined,
    steps: flow.steps.map((step) => ({ ...step, args: parseStep(step).args })),
  };
}

/** What only Heal's own runs do. */
function notCarried({ needs, clock, interruptions, steps }: Flow, format: ExportFormat): string[] {
  const optional = steps.flatMap(({ optional, disabled }, index) => (optional && !disabled ? index + 1 : []));
  const isText = format === 'markdown';
  return [
    needs && `It does not run ${needs} first, which the flow needs.`,
    clock && (isText || format === 'chrome-recorder') && 'It does not set the recorded date.',
    interruptions?.length && "It does not dismiss the flow's interruptions.",
    !isText && optional.length > 0 && `These optional steps always run in it: ${optional.join(', ')}.`,
  ].filter((note) => typeof note === 'string');
}

export function exportFlow(written: Flow, format: ExportFormat, options: Partial<ExportOptions> = {}): Exported {
  const flow = prepared(written);
  const { files, notes } = EXPORTERS[format](flow, { stem: stemOf(flow), ...options });
  return { files, notes: [...notes, ...notCarried(flow, format)] };
}
