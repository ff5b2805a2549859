import type { CheckSettings } from '../model/preferences.js';
import { messageOf } from '../model/problem.js';
import type { CheckResult } from '../model/run.js';
import { accessibility, type AxeLoader } from './accessibility.js';
import type { AfterStep, Check } from './check.js';
import { consoleErrors, failedRequests } from './event-checks.js';

/** A check whose tool is missing reports that it could not run. */
export interface CheckTools {
  loadAxe?: AxeLoader;
  visual?: Check | undefined;
}

const CHECK_NAMES = ['console', 'network', 'accessibility', 'visual'] as const;
export type CheckName = (typeof CHECK_NAMES)[number];

const MAX_DETAILS = 20;

/** The `afterStep` option for one run. */
export function stepChecks(
  settings: CheckSettings,
  tools: CheckTools = {},
): (after: AfterStep) => Promise<CheckResult[]> {
  const checks: Record<CheckName, Check> = {
    console: consoleErrors,
    network: failedRequests,
    accessibility: tools.loadAxe
      ? accessibility(tools.loadAxe)
      : () => ({ skipped: 'axe-core is not available here.' }),
    visual:
      tools.visual ??
      (() => ({ skipped: 'Screenshots are compared only in the runner page and in a run of flow files.' })),
  };

  /** A check that is set to fail must not pass by staying away. */
  const notRun = (check: CheckName, why: string): CheckResult =>
    settings[check] === 'fail'
      ? { check, status: 'failed', details: [why], unable: true }
      : { check, status: 'skipped', details: [why] };

  function detailsOf(findings: readonly string[]): string[] {
    const found = findings.filter((text) => !settings.ignore.some((ignored) => ignored && text.includes(ignored)));
    const more = found.length - MAX_DETAILS;
    return more > 0 ? [...found.slice(0, MAX_DETAILS), `And ${more} more.`] : found;
  }

  async function run(check: CheckName, after: AfterStep): Promise<CheckResult> {
    try {
      const findings = await checks[check](after);
      if ('skipped' in findings) return notRun(check, findings.skipped);
      const { fresh, earlier } = Array.isArray(findings) ? { fresh: findings, earlier: [] } : findings;
      const details = detailsOf(fresh);
      if (details.length) return { check, status: settings[check] === 'fail' ? 'failed' : 'warned', details };
      const standing = detailsOf(earlier);
      return standing.length
        ? { check, status: 'warned', details: standing, repeated: true }
        : { check, status: 'passed', details };
    } catch (error) {
      return notRun(check, `It could not run. ${messageOf(error)}`);
    }
  }

  return async (after) => {
    const results: CheckResult[] = [];
    for (const check of CHECK_NAMES) if (settings[check] !== 'off') results.push(await run(check, after));
    return results;
  };
}
