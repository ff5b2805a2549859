import { elementFunctions } from './element-functions.js';
import type { ElementHandle } from './remote.js';

type Table<Subject> = Record<string, (subject: Subject, ...args: never[]) => unknown>;

/** Calls a page-side function by name. The `Remote` type has checked the arguments where the call was written. */
export function callByName<Subject>(table: Table<Subject>, name: string, subject: Subject, args: unknown[]): unknown {
  const method = Object.hasOwn(table, name) ? table[name] : undefined;
  if (!method) throw new Error(`The page has no function "${name}".`);
  return method(subject, ...(args as never[]));
}

const elements = new WeakMap<ElementHandle, Element>();

export function handleOf(element: Element): ElementHandle {
  const call = async (name: string, ...args: unknown[]): Promise<unknown> =>
    await callByName(elementFunctions, name, element, args);
  const handle = { call } as ElementHandle;
  elements.set(handle, element);
  return handle;
}

export const isHandle = (value: object): value is ElementHandle => elements.has(value as ElementHandle);

export function elementOf(handle: ElementHandle): Element {
  const element = elements.get(handle);
  if (!element) throw new Error('This handle belongs to another stage.');
  return element;
}
