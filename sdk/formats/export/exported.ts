import type { Flow } from '../../model/flow.js';
import { flowFileName } from '../flow-file-name.js';

export const EXPORT_FORMATS = ['playwright', 'pytest', 'markdown', 'chrome-recorder'] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportOptions {
  /** What the files' names are made from. */
  stem: string;
  baseUrl?: string | undefined;
  /** The text of `heal-engine.js`, for a test that carries the healer along. */
  healer?: string | undefined;
  /** What a recording presses for the system's shortcut key. */
  shortcutKey?: string | undefined;
  /** By step id: each screenshot's URL, as the document should hold it. */
  pictures?: Readonly<Record<string, string>> | undefined;
}

export interface ExportContext extends ExportOptions {
  /** A step's number as the editor shows it, by its index in the flow with its components written out. */
  numberOf: (index: number) => string;
}

export interface Exported {
  /** The main one first. */
  files: { name: string; text: string }[];
  /** What the format could not hold, and what the user has to supply. */
  notes: string[];
}

export const USUAL_BASE_URL = 'http://localhost:3000';

export const stemOf = (flow: Pick<Flow, 'name'>): string => flowFileName(flow).replace('.flow.json', '');
