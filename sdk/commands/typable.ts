import type { ElementHandle } from '../injected/remote.js';
import type { CommandContext } from './command.js';

/** A secret often comes with the line break that ended its file. A one-line field cannot hold it, and would submit its form. */
export const typable = async (text: string, field: ElementHandle, { secret }: CommandContext): Promise<string> =>
  secret && /[\r\n]/.test(text) && (await field.call('isOneLine')) ? text.replace(/[\r\n]/g, '') : text;
