import { describeStep } from '../../commands/catalogue.js';
import { isControlFlow } from '../../flow/blocks.js';
import type { Flow } from '../../model/flow.js';
import type { Step } from '../../model/step.js';
import { environmentName } from '../../secrets/secret-names.js';
import type { Exported, ExportOptions } from './exported.js';

/** On one line, with nothing that Markdown, HTML or GitHub would act on. */
const plain = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(/[\\`*_[\]|~$#]|^[-+=]|(?<=^\d+)[.)]/g, '\\$&')
    .replace(/[&<>]/g, (sign) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[sign] ?? sign);

function fenced(text: string): string[] {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return [`${fence}text`, ...text.split(/\r\n?|\n/), fence];
}

function table(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  return [line(header.map(plain)), line(header.map(() => '---')), ...rows.map((row) => line(row.map(plain))), ''];
}

/** A description shortens long text and joins its lines, and a tester needs all of it. */
const textsInFull = ({ args }: Step): string[] =>
  [args.text, args.value, args.script, args.condition].filter(
    (text): text is string => typeof text === 'string' && (text.length > 59 || /[^\S ]| {2}/.test(text)),
  );

function item(step: Step, number: number, picture: string | undefined): string[] {
  const words = plain(describeStep(step)) + (step.optional ? ', if it is there' : '');
  const line = step.disabled ? `~~${words}~~ (switched off)` : isControlFlow(step.command) ? `**${words}**` : words;
  const answers = (step.dialogs ?? []).map(({ type, message, accept, text }) => {
    const answer = !accept ? 'Cancel it.' : text === undefined ? 'Accept it.' : `Answer '${text}'.`;
    return [plain(`The app shows ${type === 'alert' ? 'an' : 'a'} ${type}${message && `: '${message}'`}. ${answer}`)];
  });
  const image = picture ? [[`![Step ${number}](${encodeURI(picture).replace(/[()]/g, '\\$&')})`]] : [];
  const indent = ' '.repeat(`${number}. `.length);
  const more = [...textsInFull(step).map(fenced), ...answers, ...image].flatMap((block) => [
    '',
    ...block.map((one) => indent + one),
  ]);
  return [`${number}. ${line}`, ...more, ...(more.length ? [''] : [])];
}

export function toMarkdown(flow: Flow, { stem, baseUrl, pictures = {} }: ExportOptions): Exported {
  const facts = Object.entries({ App: baseUrl, Suite: flow.suite, Tags: flow.tags?.join(', ') }).flatMap(
    ([label, value]) => (value ? `- ${label}: ${plain(value)}` : []),
  );
  const variables = [
    ...Object.entries(flow.variables ?? {}),
    ...flow.secrets.map((name) => [name, `A secret (HEAL_SECRET_${environmentName(name)})`]),
  ];
  const rows = flow.data?.rows ?? [];
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const lines = [
    `# ${plain(flow.name)}`,
    '',
    ...(flow.description ? [plain(flow.description), ''] : []),
    ...(facts.length ? [...facts, ''] : []),
    ...(variables.length ? ['## Variables', '', ...table(['Name', 'Value'], variables)] : []),
    ...(columns.length
      ? [
          '## Data',
          '',
          'Go through the steps once for each row.',
          '',
          ...table(
            columns,
            rows.map((row) => columns.map((name) => row[name] ?? '')),
          ),
        ]
      : []),
    '## Steps',
    '',
    ...flow.steps.flatMap((step, index) =>
      item(step, index + 1, Object.hasOwn(pictures, step.id) ? pictures[step.id] : undefined),
    ),
  ];
  return { files: [{ name: `${stem}.md`, text: `${lines.join('\n').trimEnd()}\n` }], notes: [] };
}
