import * as z from 'zod/mini';
import { defineCommand, type CommandDefinition } from './command.js';
import { pageUrl } from './page-url.js';
import { help, text } from './schemas.js';

export const goto = defineCommand({
  name: 'goto',
  summary: 'Open a page.',
  access: 'input',
  kind: 'navigation',
  agent: { page: 'opens' },
  input: z.strictObject({ url: text('A path, relative to the base URL, or a full URL.') }),
  describe: ({ url }) => `Open ${url}`,
  run: ({ url }, { stage, baseUrl, settings }) => stage.goto(pageUrl(url, baseUrl), settings.navigationTimeout),
});

const historyCommand = (name: string, where: 'back' | 'forward' | 'reload', description: string): CommandDefinition =>
  defineCommand({
    name,
    summary: `${description}, as the browser's button does.`,
    access: 'input',
    kind: 'navigation',
    input: z.strictObject({}),
    describe: () => description,
    run: (_, { stage, settings }) => stage.go(where, settings.navigationTimeout),
  });

export const goBack = historyCommand('goBack', 'back', 'Go back');
export const goForward = historyCommand('goForward', 'forward', 'Go forward');
export const reload = historyCommand('reload', 'reload', 'Reload the page');

export const switchTab = defineCommand({
  name: 'switchTab',
  summary: 'Go on in another tab or pop-up, waiting for it to open.',
  access: 'input',
  recorder: { passive: true },
  needs: ['tabs'],
  input: z.strictObject({ tab: help(z.int().check(z.gte(0)), '0 is the first tab, 1 the next that was opened.') }),
  describe: ({ tab }) => (tab === 0 ? 'Return to the first tab' : `Switch to tab ${tab + 1}`),

  run: ({ tab }, { stage, until }) =>
    until<undefined>(async () => {
      if (await stage.tabs.select(tab)) return { done: undefined };
      const why = 'The app has not opened it, or has closed it.';
      return {
        notYet: {
          code: 'no-effect',
          what: `There is no tab ${tab + 1} (tab=${tab}).`,
          why,
          next: 'Check the step that opens it.',
        },
      };
    }),
});
