import { flowFileName, flowToJson, readFlowFile } from '../../sdk/formats/flow-file.js';
import { LARGEST_FILE_BYTES } from '../../sdk/formats/json-file.js';
import type { Flow } from '../../sdk/model/flow.js';

export interface Exporter {
  label: string;
  /** The file holds the whole flow, and so counts as its file copy. */
  complete?: true;
  /** `notes` are shown to the user: what the format could not hold. */
  convert(flow: Flow): Promise<{ name: string; text: string; notes?: string[] }>;
}

export interface Importer {
  /** With the dot. */
  extension: string;
  maxBytes: number;
  /** The file is the flow's own, and so counts as its file copy. */
  complete?: true;
  convert(bytes: Uint8Array, fileName: string): Promise<{ flows: Flow[]; notes?: string[] }>;
}

export const FLOW_FILE_EXPORT: Exporter = {
  label: 'Flow file (.flow.json)',
  complete: true,
  convert: async (flow) => ({ name: flowFileName(flow), text: flowToJson(flow) }),
};

export const FLOW_FILE_IMPORT: Importer = {
  extension: '.json',
  maxBytes: LARGEST_FILE_BYTES,
  complete: true,
  convert: async (bytes, fileName) => ({ flows: [readFlowFile(bytes, fileName)] }),
};

/** The entries of a flow's Export menu. */
export const EXPORTERS: readonly Exporter[] = [FLOW_FILE_EXPORT];

/** What "Open files" reads. The first whose extension fits gets the file. */
export const IMPORTERS: readonly Importer[] = [FLOW_FILE_IMPORT];
