import { fromBase64 } from '../../sdk/util/base64.js';
import type { FlowFolder } from './folder-sync.js';

interface Entry {
  name: string;
  lastModified: number;
  base64: string;
}

const fileOf = ({ name, lastModified, base64 }: Entry): File => new File([fromBase64(base64)], name, { lastModified });

async function ask<Answer>(method: string, name = '', body?: string): Promise<Answer> {
  const response = await fetch(`flows/${encodeURIComponent(name)}`, { method, body, headers: { 'x-heal': '1' } });
  const answer: unknown = await response.json();
  if (!response.ok) throw new Error(String(answer));
  return answer as Answer;
}

/** The project's folder of flows, where the page comes from the Vite plugin or from `heal start`. */
export function serverFolder(): (FlowFolder & { name: string; project: string | undefined }) | undefined {
  const tag = document.querySelector<HTMLMetaElement>('meta[name=heal-flows]');
  if (!tag) return undefined;
  return {
    name: decodeURIComponent(tag.content),
    project: document.querySelector<HTMLMetaElement>('meta[name=heal-project]')?.content,
    async *values() {
      for (const entry of await ask<Entry[]>('GET'))
        yield { kind: 'file', name: entry.name, getFile: async () => fileOf(entry) };
    },
    removeEntry: (name) => ask('DELETE', name),
    async getFileHandle(name) {
      let saved: Entry;
      const write = async (text: string): Promise<void> => void (saved = await ask('PUT', name, text));
      return {
        createWritable: async () => ({ write, close: async () => undefined }),
        getFile: async () => fileOf(saved),
      };
    },
  };
}
