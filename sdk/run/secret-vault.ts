const secretsByFlow = new Map<string, Record<string, string>>();

/** Secrets that were typed in this tab. They live in memory only, and go when the tab does. */
export const knownSecrets = (flowId: string): Record<string, string> => ({ ...secretsByFlow.get(flowId) });

export function rememberSecrets(flowId: string, values: Readonly<Record<string, string>>): void {
  secretsByFlow.set(flowId, { ...knownSecrets(flowId), ...values });
}
