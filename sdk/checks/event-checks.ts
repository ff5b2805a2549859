import { failedRequestsIn } from '../model/step-events.js';
import type { Check } from './check.js';

export const consoleErrors: Check = ({ events }) =>
  events.flatMap((event) => (event.type === 'console' && event.level === 'error' ? event.text : []));

export const failedRequests: Check = ({ events }) => failedRequestsIn(events);
