// A bundle holds only the values that a `.static.ts` module exports, so the recorder gets these without the commands and zod.
import type { CommandDefinition, RecorderTraits } from './command.js';
import { recordedCommands } from './recorded-commands.js';

export const RECORDER_TRAITS: Record<string, (RecorderTraits & Pick<CommandDefinition, 'kind'>) | undefined> =
  Object.fromEntries(
    Object.values(recordedCommands).map(({ name, access, kind, recorder }) => [
      name,
      { kind, passive: access === 'read', ...recorder },
    ]),
  );
