import { callText, spendText, sureness } from '../model/ai-messages.js';
import { spendOf } from '../model/ai.js';
import { healSentence } from '../model/heal-messages.js';
import { failureClass, firstFailure, stepStatus, verdictOf, warningsOf } from '../model/run-verdict.js';
import type { Problem } from '../model/problem.js';
import { stepNumber, summariseRun, type Heal, type RunEvent, type StepResult } from '../model/run.js';
import { eventsByStep, requestFailed } from '../model/step-events.js';
import { REPORT_STYLES } from './html-report-styles.js';

export interface ReportedRun {
  events: readonly RunEvent[];
  /** Beside the flow's name: "staging, row 2". */
  label?: string;
  /** By step index. Each `src` is a `data:` URL. */
  pictures?: Readonly<Record<number, readonly { caption: string; src: string }[]>>;
}

/** A flow that never began. Without a problem, the run was interrupted before it. */
export interface UnrunFlow {
  name: string;
  label?: string;
  problem?: Problem | undefined;
}

class Markup {
  constructor(readonly text: string) {}
}

type Content = Markup | string | number | false | undefined | readonly Content[];

function written(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (content === undefined || content === false) return '';
  if (typeof content === 'object') return content.map(written).join('');
  return String(content)
    .replace(/[^\P{Cc}\t\n]/gu, '\ufffd')
    .replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Whatever is put in is escaped, unless it came from this tag too. */
const markup = (parts: TemplateStringsArray, ...contents: Content[]): Markup =>
  new Markup(parts.map((part, index) => part + written(contents[index])).join(''));

const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(2)} s`;
const badge = (status: string): Markup => markup`<span class="badge ${status}">${status}</span>`;
const list = (title: string, items: readonly Content[]): Content =>
  items.length > 0 &&
  markup`<h4>${title}</h4><ul>${items.filter(Boolean).map((item) => markup`<li>${item}</li>`)}</ul>`;

const healLines = (heal: Heal): Content =>
  list(`Healed ${heal.targetName} (tier ${heal.tier}, ${sureness(heal)})`, [
    healSentence(heal),
    heal.evidence.length > 0 && `Why: ${heal.evidence.join('; ')}`,
  ]);

const problemLines = ({ what, why, next }: Problem): Markup =>
  markup`<p><strong>${what}</strong></p><p>${why}</p><p>${next}</p>`;

function pictures(reported: ReportedRun, index: number): Content {
  return reported.pictures?.[index]
    ?.filter(({ src }) => src.startsWith('data:image/'))
    .map(({ caption, src }) => markup`<figure><img src="${src}" alt=""><figcaption>${caption}</figcaption></figure>`);
}

function stepDetails({ heals = [], notes = [], checks = [] }: StepResult, events: readonly RunEvent[]): Content {
  const messages = events.flatMap((event) =>
    event.type === 'console' ? markup`<code class="${event.level}">${event.level}: ${event.text}</code>` : [],
  );
  const requests = events.flatMap((event) =>
    event.type === 'request'
      ? markup`<code class="${requestFailed(event) && 'error'}">${event.failure ?? event.status} ${event.method} ${event.url}</code>`
      : [],
  );
  return [
    heals.map(healLines),
    list('Notes', notes),
    checks.map(({ check, status, details }) => list(`The ${check} check: ${status}`, details)),
    list('Console', messages),
    list('Network', requests),
  ];
}

function failure(reported: ReportedRun, steps: StepResult[]): Content {
  const index = steps.findIndex(({ status }) => status === 'failed');
  const { problem, description, candidates = [] } = steps[index] ?? {};
  if (!problem) return undefined;
  const nearest = candidates.map(({ label, whyNot }) => `${label}: ${whyNot}`);
  return markup`<div class="failure">
<h3>Step ${stepNumber({ steps }, index)}: ${description} ${problem.code !== 'stopped' && markup`<span class="badge failed">${failureClass(problem.code)}</span>`}</h3>
${problemLines(problem)}
${list('Nearest elements', nearest)}${pictures(reported, index)}</div>`;
}

function runSection(reported: ReportedRun): Markup {
  const run = summariseRun(reported.events);
  const events = eventsByStep(reported.events);
  const leading = firstFailure(run);
  const steps = run.steps.map((step, index) => {
    const isWarned = warningsOf(step).length > 0;
    const line = markup`${badge(stepStatus(step))} <span class="what">${stepNumber(run, index)}. ${step.description}</span> ${isWarned && badge('warning')} <small>${seconds(step.duration)}</small>`;
    const details = written([
      step !== leading && step.problem && problemLines(step.problem),
      stepDetails(step, events[index] ?? []),
      step !== leading && pictures(reported, index),
    ]);
    return details
      ? markup`<li><details${(step.status !== 'passed' || isWarned) && ' open'}><summary class="line">${line}</summary>${new Markup(details)}</details></li>`
      : markup`<li class="line">${line}</li>`;
  });
  const warnings = run.steps.flatMap(warningsOf).length;
  const facts = [
    reported.label,
    new Date(run.startedAt).toUTCString(),
    seconds(run.duration),
    warnings && `${warnings} warning${warnings > 1 ? 's' : ''}`,
  ].filter(Boolean);
  return markup`<section>
<h2>${badge(verdictOf(run))} ${run.flowName}</h2>
<p class="facts">${facts.join(' · ')} · ${spendText(spendOf(run.aiLog))}</p>
${failure(reported, run.steps)}${list('Notes', run.notes)}${list('AI calls', run.aiLog.map(callText))}<ol>${steps}</ol></section>`;
}

const unrunSection = ({ name, label, problem }: UnrunFlow): Markup => markup`<section>
<h2>${badge(problem ? 'failed' : 'stopped')} ${name}</h2>
<p class="facts">${label && `${label} · `}It did not run.</p>
${problem && markup`<div class="failure">${problemLines(problem)}</div>`}</section>`;

/** One HTML file that holds no script and loads nothing. */
export function htmlReport(runs: readonly (ReportedRun | UnrunFlow)[], title = 'Heal report'): string {
  const passed = runs.filter((one) => 'events' in one && summariseRun(one.events).status === 'passed').length;
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title><style>${new Markup(REPORT_STYLES)}</style></head>
<body><main><h1>${title}</h1>${runs.length > 1 && markup`<p class="facts">${passed} of ${runs.length} runs passed</p>`}
${runs.map((one) => ('events' in one ? runSection(one) : unrunSection(one)))}</main></body></html>
`.text;
}
