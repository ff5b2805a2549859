import type { ExportFormat } from '../../sdk/formats/export/exported.js';
import { flowToJson, parseFlow } from '../../sdk/formats/flow-file.js';
import { flowFileName } from '../../sdk/formats/flow-file-name.js';
import type { Flow } from '../../sdk/model/flow.js';
import { exportAs, importFromOtherTool } from './other-formats.js';

export interface Exporter {
  label: string;
  /** The file holds the whole flow, and so counts as its file copy. */
  complete?: true;
  /** `notes` are shown to the user: what the format could not hold. */
  convert(flow: Flow, baseUrl: string): Promise<{ files: { name: string; text: string }[]; notes?: string[] }>;
}

export const FLOW_FILE_EXPORT: Exporter = {
  label: 'Flow file (.flow.json)',
  complete: true,
  convert: async (flow) => ({ files: [{ name: flowFileName(flow), text: flowToJson(flow) }] }),
};

const exporter = (label: string, format: ExportFormat, withHealer = false): Exporter => ({
  label,
  convert: (flow, baseUrl) => exportAs(format, flow, { baseUrl, withHealer }),
});

/** The entries of a flow's Export menu. */
export const EXPORTERS: readonly Exporter[] = [
  FLOW_FILE_EXPORT,
  exporter('Playwright Test (.spec.ts)', 'playwright'),
  exporter('Playwright Test, with the healer', 'playwright', true),
  exporter('pytest (.py)', 'pytest'),
  exporter('pytest, with the healer', 'pytest', true),
  exporter('Markdown (.md)', 'markdown'),
  exporter('Chrome Recorder (.json)', 'chrome-recorder'),
];

/** What "Open files" offers. */
export const OPENED_EXTENSIONS = '.json,.side';

/** Goes by the content. `complete`: the file is the flow's own, and so counts as its file copy. */
export function flowsInFile(
  json: unknown,
  bytes: Uint8Array,
  fileName: string,
): { flows: Flow[]; notes?: string[]; complete?: true } {
  const has = (key: string): boolean => typeof json === 'object' && json !== null && key in json;
  if (!has('format') && (has('tests') || (has('title') && has('steps')))) return importFromOtherTool(bytes, fileName);
  return { flows: [parseFlow(json, fileName)], complete: true };
}
