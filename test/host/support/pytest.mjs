import { spawnSync } from 'node:child_process';
import { QUIET_ARGS } from '../../../scripts/built/browser.mjs';

export const python = process.env.HEAL_TEST_PYTHON ?? 'python3';

const hasPytest = !!process.env.HEAL_TEST_PYTHON || spawnSync(python, ['-c', 'import playwright, pytest']).status === 0;

export const NEEDS_PYTEST = { skip: !hasPytest && 'This needs Python with pytest and playwright.' };

/** Each exported file starts Playwright and a browser, which takes longer than its test. Here they share one. */
export const CONFTEST = `import contextlib, functools
import playwright.sync_api as api

start, launch = api.sync_playwright, api.BrowserType.launch
started = functools.cache(lambda: start().start())
api.sync_playwright = lambda: contextlib.nullcontext(started())
api.BrowserType.launch = functools.cache(lambda self, **options: launch(self, args=${JSON.stringify(QUIET_ARGS)}, **options))
api.Browser.close = lambda self: [context.close() for context in self.contexts]
`;
