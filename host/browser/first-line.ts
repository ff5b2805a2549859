import { messageOf } from '../../sdk/model/problem.js';

/** What Playwright says, without the name of its method and the call log. */
export const firstLine = (error: unknown): string =>
  messageOf(error)
    .replace(/^\S+: /, '')
    .replace(/\n.*/s, '');
