import { parseArguments } from '../parse-arguments.js';
import { camelCase } from '../args.js';
import type { Alias, CallOptions } from '../tool.js';
import { AT_WEB_PILOT, withParityTargets } from './at-web-pilot.js';
import { PARITY_TOOLS } from './playwright-mcp.js';
import { uploadThrough } from './shared.js';
import { WEBCURE } from './webcure.js';

const parity = PARITY_TOOLS.map((tool): [string, Alias] => [
  tool.name,
  (args, driver) => tool.run(parseArguments(tool.name, tool.input, withParityTargets(args, tool.input.shape)), driver),
]);

const ALIASES: ReadonlyMap<string, Alias> = new Map([
  ...Object.entries({ ...AT_WEB_PILOT, ...WEBCURE, uploadThrough }),
  ...parity,
]);

/** What a name may stand for, the likeliest first: `heal_save_flow` is `saveFlow`. */
const spellingsOf = (name: string): string[] => [
  name,
  camelCase(name),
  camelCase(name.replace(/^(heal|browser|explorer)_/, '')),
];

/**
 * What runs for a name, if anything has it. Where both Heal and WebCure do, a prefix says which is meant, and otherwise
 * the dialect. WebCure's then takes Heal's arguments too, since `heal serve` takes both tools' calls.
 */
export function resolveName(
  written: string,
  isOwn: (name: string) => boolean,
  dialect: CallOptions['dialect'] = 'heal',
): Alias | undefined {
  const name = spellingsOf(written).find((one) => ALIASES.has(one) || isOwn(one));
  if (!name) return undefined;
  const meansOwn = dialect === 'heal' ? !/^(browser|explorer)_/.test(written) : written.startsWith('heal_');
  return (meansOwn && isOwn(name) ? undefined : ALIASES.get(name)) ?? ((args, { run }) => run(name, args));
}
