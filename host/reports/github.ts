// Annotations: https://docs.github.com/actions/reference/workflow-commands-for-github-actions
import { readFile } from 'node:fs/promises';
import { relative, resolve, sep } from 'node:path';
import { groupByCause } from '../../sdk/results/failure-cause.js';
import { groupByChange } from '../../sdk/results/heal-groups.js';
import { failureLines, healText } from '../../sdk/results/run-text.js';
import { firstFailure } from '../../sdk/model/run-verdict.js';
import { ownId } from '../../sdk/model/step.js';
import { FLOW_FILE } from '../run/flow-files.js';
import type { TestResult } from '../run/results.js';
import { plain, someNames } from './messages.js';

const asData = (text: string): string => plain(text).replace(/[%\r\n]/g, encodeURIComponent);
const asProperty = (text: string): string => asData(text).replace(/[:,]/g, encodeURIComponent);

async function lineOf(file: string, stepId: string | undefined): Promise<number> {
  const text = FLOW_FILE.test(file) && stepId ? await readFile(file, 'utf8').catch(() => '') : '';
  const id = JSON.stringify(ownId(stepId ?? ''));
  return (
    1 +
    Math.max(
      0,
      text.split('\n').findIndex((line) => line.includes('"id"') && line.includes(id)),
    )
  );
}

async function annotation(
  level: string,
  tests: readonly TestResult[],
  stepId: string | undefined,
  lines: readonly string[],
): Promise<string> {
  const { file = '', name = '' } = tests[0] ?? {};
  const inRepository = relative(process.env.GITHUB_WORKSPACE ?? '.', resolve(file)).replaceAll(sep, '/');
  const place = file ? `file=${asProperty(inRepository)},line=${await lineOf(file, stepId)},` : '';
  const others = tests.length > 1 ? [`The same in: ${someNames(tests.slice(1).map((test) => test.name))}`] : [];
  return `::${level} ${place}title=${asProperty(name)}::${asData([...lines, ...others].filter(Boolean).join('\n'))}`;
}

/** GitHub shows ten of each level, so there is one for each cause, and one for each change that healed. */
export function githubAnnotations(results: readonly TestResult[]): Promise<string[]> {
  const heals = results.flatMap((test) => test.run?.heals.map((heal) => ({ heal, test })) ?? []);
  return Promise.all([
    ...groupByCause(results).map(([, tests]) => {
      const [{ run, problem, stability = [] }] = tests as [TestResult];
      return annotation('error', tests, run && firstFailure(run)?.stepId, [
        ...failureLines({ run, problem }),
        ...stability,
      ]);
    }),
    ...results.flatMap((test) =>
      test.flaky && test.outcome !== 'failed' ? annotation('warning', [test], undefined, test.stability ?? []) : [],
    ),
    ...groupByChange(heals).map((group) =>
      annotation(
        'notice',
        group.map(({ test }) => test),
        group[0].heal.stepId,
        [`Healed: ${healText(group[0].heal)}`],
      ),
    ),
  ]);
}
