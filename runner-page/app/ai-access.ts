import { Assistant } from '../../sdk/ai/assistant.js';
import { checkedKey, endpointOf } from '../../sdk/ai/provider.js';
import type { AiSettings } from '../../sdk/model/ai-settings.js';
import { problemOf } from '../../sdk/model/problem.js';

/** In this module and not on the workbench, which the app's scripts can reach through the page. */
let held: { key: string; origin: string } | undefined;

function originOf(settings: AiSettings): string | undefined {
  try {
    return endpointOf(settings).origin;
  } catch {
    return undefined;
  }
}

/** The key goes only to the provider that it was entered for, whoever changes the stored URL. */
export const holdsKey = (settings: AiSettings): boolean => !!held && held.origin === originOf(settings);

export function holdKey(settings: AiSettings, key: string): void {
  held = key.trim() ? { key: checkedKey(key), origin: endpointOf(settings).origin } : undefined;
}

/** A model with a fresh budget, or why none can be asked. `isOn` lets the user switch it off while a run goes on. */
export function assistantFor(settings: AiSettings, isOn?: () => boolean): Assistant | string {
  if (!settings.model) return 'Settings names no model.';
  if (settings.needsKey && !holdsKey(settings)) return 'This tab does not hold the key. Enter it in Settings.';
  try {
    return new Assistant(settings, holdsKey(settings) ? held?.key : undefined, isOn);
  } catch (error) {
    return problemOf(error).what;
  }
}
