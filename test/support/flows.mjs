// What tests in Node and in the browser say about flows and runs.

export const at = (css) => ({ name: css, locators: [`css=${css}`] });

/** The flow with a short timeout, for a step that is expected to fail. */
export const withTimeout = (flow, timeout = 1200) => ({
  ...flow,
  steps: flow.steps.map((step) => (step.command === 'goto' ? step : { ...step, timeout })),
});

export const statuses = (run) => run.steps.map(({ status }) => status);

export const failureOf = (run) => run.steps.find(({ status }) => status === 'failed')?.problem;

/** Empty for a run that passed, so that a failed assertion shows the cause. */
export const failuresOf = (run) =>
  run.steps.flatMap(({ description, problem }) => (problem ? `${description}: ${problem.what} ${problem.why}` : []));
