import { requestFailed } from '../model/step-events.js';
import type { Check } from './check.js';

export const consoleErrors: Check = ({ events }) =>
  events.flatMap((event) => (event.type === 'console' && event.level === 'error' ? event.text : []));

export const failedRequests: Check = ({ events }) =>
  events.flatMap((event) =>
    event.type === 'request' && requestFailed(event)
      ? `${event.method} ${event.url}: ${event.failure ?? event.status}`
      : [],
  );
