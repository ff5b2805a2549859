import type { ConsoleEvent, RequestEvent } from '../model/page-events.js';
import { cutShort } from '../secrets/redactor.js';
import type { NetworkEntry, Observation } from './observer.js';

export const loggedUrl = (url: string): string => cutShort(url, 2000);

export const isFromScript = ({ resourceType }: NetworkEntry): boolean => /^(fetch|xhr)$/.test(resourceType);

const RESOURCES: Record<string, RequestEvent['resource']> = {
  document: 'document',
  script: 'code',
  stylesheet: 'code',
};

/** Only what all sources see alike, so that a recording and each stage come to the same verdict. */
function belongsInRun(entry: NetworkEntry): boolean {
  const { resourceType: type, request, response, failure } = entry;
  if (isFromScript(entry)) return !response?.redirectURL;
  if (!response) return failure !== 'aborted' && /^(document|script|stylesheet|image|other)$/.test(type);
  return response.status >= 400 || type === 'websocket' || (type === 'document' && request.method !== 'GET');
}

/** What a run or a recording keeps of an observation, if anything. It has no headers and no bodies. */
export function pageEventOf(observation: Observation<unknown>): ConsoleEvent | RequestEvent | undefined {
  if (observation.type === 'console') return observation.browserOnly ? undefined : observation.event;
  if (observation.type !== 'request-finished' || !belongsInRun(observation.entry)) return undefined;
  const { id, stepId, resourceType, request, response, failure, time = 0 } = observation.entry;
  return {
    type: 'request',
    id,
    ...(stepId && { stepId }),
    method: request.method,
    url: loggedUrl(request.url),
    ...(response ? { status: response.status } : { failure }),
    duration: time,
    ...(!isFromScript(observation.entry) && { resource: RESOURCES[resourceType] ?? 'other' }),
  };
}
