import type * as z from 'zod/mini';
import type { CommandDefinition } from '../commands/command.js';
import type { Files } from '../model/files.js';
import type { Problem } from '../model/problem.js';
import type { Args } from './args.js';
import type { DialogQueue, Question } from './dialog-queue.js';
import type { LiveRun } from './live-run.js';
import type { Outcome } from './outcome/outcome-reporter.js';

export type Access = CommandDefinition['access'];

export interface CallOptions {
  signal?: AbortSignal | undefined;
  /** False dismisses a dialog that has no answer yet. By default it stays open, where the stage can hold it. */
  holdDialogs?: boolean;
  /** Whose command a name means that both tools have, such as `wait`. The entrance chooses. By default Heal's. */
  dialect?: 'heal' | 'webcure';
  /** Text may be a part of an element's, as in WebCure's scripts. */
  partialText?: boolean;
  /** After an action, the result has its `outcome`. `firstTab` is the index of the first tab in the caller's commands. */
  outcome?: { firstTab: number };
}

/** Free of the secrets that are known. */
export interface CallResult {
  status: 'passed' | 'failed';
  /** The steps that ran, in a tester's words. */
  steps: string[];
  /** The last of them took a screenshot, so `value.image` is not the app's data. */
  hasImage?: true;
  value?: unknown;
  problem?: Problem;
  notes?: string[];
  degradedReason?: string;
  /** The call waits for `handleDialog` to answer this, which then gives its result. */
  dialog?: Question;
  outcome?: Outcome;
}

/** What a session gives a tool for one call. */
export interface Driver {
  /** Runs one of Heal's own commands, and returns its value. Throws a `HealError` if it fails. */
  run<Value = unknown>(command: string, args?: Args): Promise<Value>;
  /** A whole call of its own, under any name, for scripts. */
  call(name: string, args?: Args, options?: CallOptions): Promise<CallResult>;
  /** Says what the call has done so far in these lines, in place of its steps. */
  retell(...lines: string[]): void;
  note(text: string): void;
  degrade(reason: string): void;
  /** Throws unless the session allows it. */
  require(access: Access, what: string): void;
  live: LiveRun;
  dialogs: DialogQueue;
  files: Files;
  /** The text of `heal-engine.js`, where the host can read it. */
  healer: (() => Promise<string>) | undefined;
  /** Code by name. */
  customCommands: Map<string, string>;
  signal: AbortSignal;
}

/** A command of the catalogue, or one that needs the session and so cannot be a step of a flow. */
export interface Tool<Schema extends z.ZodMiniObject = z.ZodMiniObject> extends Pick<
  CommandDefinition<Schema>,
  'name' | 'summary' | 'access' | 'needs' | 'input'
> {
  /** It needs no page, so a dialog that blocks the page does not hold it up. */
  worksDuringDialog?: true;
  run(args: z.output<Schema>, driver: Driver): Promise<unknown>;
}

export const defineTool = <Schema extends z.ZodMiniObject>(tool: Tool<Schema>): Tool<Schema> => tool;

/** Another tool's name for one or more of Heal's commands. */
export type Alias = (args: Args, driver: Driver) => Promise<unknown>;
