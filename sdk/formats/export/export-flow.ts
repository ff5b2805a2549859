import { parseStep } from '../../commands/catalogue.js';
import { expandComponents, stepSources } from '../../flow/expand-components.js';
import { withoutTokens } from '../../flow/stored-tokens.js';
import { readRow } from '../../flow/data-rows.js';
import { namesUsedBy } from '../../flow/used-variables.js';
import type { Variables } from '../../model/variables.js';
import { mapStrings } from '../../secrets/redactor.js';
import { environmentName } from '../../secrets/secret-names.js';
import type { Flow } from '../../model/flow.js';
import { toChromeRecording } from './chrome-recorder.js';
import { python } from './code/python.js';
import { toTestFile } from './code/test-file.js';
import { typescript } from './code/typescript.js';
import { stemOf, type ExportContext, type Exported, type ExportFormat, type ExportOptions } from './exported.js';
import { toMarkdown } from './markdown.js';

const EXPORTERS: Record<ExportFormat, (flow: Flow, options: ExportContext) => Exported> = {
  playwright: (flow, options) => toTestFile(flow, typescript, options),
  pytest: (flow, options) => toTestFile(flow, python, options),
  markdown: toMarkdown,
  'chrome-recorder': toChromeRecording,
};

/** With its components and defaults written out, and without values that somebody has given its secrets by hand. A row's own secret becomes the name of an environment variable. */
function prepared(written: Flow): Flow {
  const used = namesUsedBy(written);
  const open = (values: Variables = {}): Variables =>
    Object.fromEntries(Object.entries(values).filter(([name]) => !written.secrets.includes(name)));
  const read = (written.data?.rows ?? []).map((row) => readRow(written, row, used));
  const rows = read.map(({ values, secrets }) => ({
    ...open(values),
    ...mapStrings(secrets, (secret) => `HEAL_SECRET_${environmentName(secret)}`),
  }));
  const data = rows.length ? { secrets: Object.keys(read[0]?.secrets ?? {}), rows } : undefined;
  const flow = withoutTokens(expandComponents({ ...written, data }));
  return {
    ...flow,
    variables: open(flow.variables),
    steps: flow.steps.map((step) => ({ ...step, args: parseStep(step).args })),
  };
}

/** What only Heal's own runs do. */
function notCarried(
  { needs, clock, interruptions, steps }: Flow,
  format: ExportFormat,
  { numberOf }: ExportContext,
): string[] {
  const optional = steps.flatMap(({ optional, disabled }, index) => (optional && !disabled ? numberOf(index) : []));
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
  const sources = stepSources(written);
  const numberOf = (index: number): string => sources.get(flow.steps[index]?.id ?? '')?.number ?? String(index + 1);
  const context = { stem: stemOf(flow), ...options, numberOf };
  const { files, notes } = EXPORTERS[format](flow, context);
  return { files, notes: [...notes, ...notCarried(flow, format, context)] };
}
