import { AsyncLocalStorage } from 'node:async_hooks';
import { test } from '@playwright/test';

export type Quietly = ReturnType<typeof AsyncLocalStorage.snapshot>;

/** For a boxed fixture: a call belongs to the step of its async context, and reporters pass over such a fixture's steps. */
export const quietContext = (): Promise<Quietly> => test.step('Heal', () => AsyncLocalStorage.snapshot());
