import { parseArguments } from '../parse-arguments.js';
import { camelCase } from '../args.js';
import type { Alias } from '../tool.js';
import { AT_WEB_PILOT } from './at-web-pilot.js';
import { PARITY_TOOLS } from './playwright-mcp.js';
import { uploadThrough } from './shared.js';
import { WEBCURE } from './webcure.js';

const parity = PARITY_TOOLS.map((tool): [string, Alias] => [
  tool.name,
  (args, driver) => tool.run(parseArguments(tool.name, tool.input, args), driver),
]);

/** Where a name is also Heal's own, its alias takes both sets of arguments. */
export const ALIASES: ReadonlyMap<string, Alias> = new Map([
  ...Object.entries({ ...AT_WEB_PILOT, ...WEBCURE, uploadThrough }),
  ...parity,
]);

/** What a name may stand for, the likeliest first: `heal_save_flow` is `saveFlow`. */
export const spellingsOf = (name: string): string[] => [
  name,
  camelCase(name),
  camelCase(name.replace(/^(heal|browser|explorer)_/, '')),
];
