/** Polls until the condition gives something truthy, and returns that. The deadline only ends a hang. */
export async function until(condition, wanted = () => String(condition)) {
  for (const end = Date.now() + 90_000; Date.now() < end; await new Promise((wake) => setTimeout(wake, 25))) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${wanted()}`);
}

/** So that a test that hangs is named, and the rest of its file still runs. */
export const TEST_TIMEOUT_MS = 240_000;

/** How long a test waits for a page. A lower one lets a failing test end sooner while you work on it. */
export const ACTION_TIMEOUT_MS = Number(globalThis.process?.env.HEAL_TEST_ACTION_TIMEOUT_MS ?? 30_000);
