// What a test has set on its pages, and Playwright has no public way to read back.
import type { BrowserContext, Page } from '@playwright/test';

export const defaultTimeouts = new WeakMap<Page | BrowserContext, number>();

export const pagesWithHandlers = new WeakSet<Page>();

export const defaultTimeoutOf = (page: Page): number | undefined =>
  defaultTimeouts.get(page) ?? defaultTimeouts.get(page.context());
