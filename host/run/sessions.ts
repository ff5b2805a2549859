// Runs a flow in the session of the flow that it needs. One worker signs in once.
import type { BrowserContext, Page } from 'playwright-core';
import type { NamedFlow } from '../../sdk/flow/needs.js';
import type { Flow } from '../../sdk/model/flow.js';
import type { Problem } from '../../sdk/model/problem.js';
import type { Target } from '../../sdk/model/target.js';
import { firstAction, hasWritten, secretsOf, signInProblem, type NeededFlow } from '../../sdk/run/sign-in.js';
import { tokensInState } from '../../sdk/stage/tools/stored-tokens.js';
import { runOnPage, type PageRun, type PageRunOptions } from './run-on-page.js';
import { withVariables, type GivenVariables } from './variables.js';

type State = Awaited<ReturnType<BrowserContext['storageState']>>;

/** A sign-in that failed is remembered too: trying it for each flow could lock the account. */
export type Sessions = Map<string, { state: State } | { problem: Problem }>;

export interface SessionOptions {
  needed: readonly NamedFlow[];
  given: GivenVariables;
  sessions: Sessions;
  /** A retry signs in again if that has failed. */
  isRetry?: boolean;
}

export async function runInSession(
  page: Page,
  flow: Flow,
  options: PageRunOptions,
  { needed, given, sessions, isRetry }: SessionOptions,
): Promise<PageRun> {
  const [first] = needed;
  if (!first) return runOnPage(page, flow, options);
  const context = page.context();
  const chain = needed.map((one): NeededFlow => withVariables(one.flow, given, one.flow.data?.rows[0]));
  // Another user's name or password makes another session.
  const key = JSON.stringify([options.baseUrl, needed.map((one) => one.key), chain.map(({ variables }) => variables)]);
  const run = (state: State | undefined, more: Partial<PageRunOptions> = {}): Promise<PageRun> => {
    const tokens = [...(options.tokens ?? []), ...secretsOf(chain), ...(state ? tokensInState(state) : [])];
    return runOnPage(page, flow, { ...options, ...more, tokens });
  };

  const known = sessions.get(key);
  if (known && 'problem' in known && !isRetry) return run(undefined, { blocker: known.problem });
  // An older Playwright cannot put a session into an open browser.
  if (known && 'state' in known && 'setStorageState' in context) {
    const before = await context.storageState({ indexedDB: true });
    await context.setStorageState(known.state);
    const result = await run(known.state, { signInTarget: firstAction(first.flow)?.args.target as Target | undefined });
    if (!result.isSignedOut) return result;
    sessions.delete(key);
    if (hasWritten(flow, result.run)) return result;
    await page.goto('about:blank');
    await context.setStorageState(before);
  }

  const { baseUrl, settings, signal, recordsVideo, hidesSecrets, tokens } = options;
  for (const { flow, variables } of chain) {
    const signIn = await runOnPage(page, flow, {
      baseUrl,
      variables,
      settings,
      signal,
      recordsVideo,
      hidesSecrets,
      tokens,
    });
    const problem = signInProblem(signIn.run);
    if (!problem) continue;
    sessions.set(key, { problem });
    return {
      ...(await run(undefined, { blocker: problem })),
      failure: signIn.failure,
    };
  }
  const state = await context.storageState({ indexedDB: true });
  sessions.set(key, { state });
  return run(state);
}
