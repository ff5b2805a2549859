// Heals that only a person may accept, kept in a file between `heal run` and `heal approve`.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { invalidFile, readJsonFile } from '../../sdk/model/json-file.js';
import { targetSchema } from '../../sdk/model/target.js';
import { fingerprintSchema } from '../../sdk/model/fingerprint.js';
import { proposalsOf, unattendedHeals } from '../../sdk/flow/heal-review.js';
import { stepNumber, type Run } from '../../sdk/model/run.js';
import { readBytes } from '../files.js';
import { keepOutOfGit } from '../git-ignore.js';
import { requireReplaceable, writeOutput } from '../output-files.js';

const proposalsSchema = z.object({
  /** The flow's file, from the working folder. */
  flow: z.string(),
  heals: z.array(
    z.object({
      step: z.union([z.int(), z.string()]),
      stepId: z.string(),
      argument: z.string(),
      targetName: z.string(),
      tier: z.number(),
      confidence: z.number(),
      evidence: z.array(z.string()),
      reworded: z.optional(z.boolean()),
      before: fingerprintSchema,
      after: fingerprintSchema,
      opener: z.optional(targetSchema),
      frames: z.optional(z.array(fingerprintSchema)),
    }),
  ),
});

export type Proposals = z.infer<typeof proposalsSchema>;

const HEADER = /^\{\s+"flow": ".*",\s+"heals": \[/;

/** Returns the file's path, if the run left any. An earlier run's file goes, so that nobody approves that by mistake. */
export async function saveProposals(folder: string, flow: string, run: Run): Promise<string | undefined> {
  const path = join(folder, 'proposals.json');
  const heals = proposalsOf(run)
    .slice(unattendedHeals(run.heals).length)
    .map((heal) => ({
      step: stepNumber(
        run,
        run.steps.findIndex(({ stepId }) => stepId === heal.stepId),
      ),
      ...heal,
    }));
  if (!heals.length)
    return requireReplaceable(path, { header: HEADER })
      .then(() => rm(path, { force: true }))
      .then(
        () => undefined,
        () => undefined,
      );
  keepOutOfGit(folder);
  return writeOutput(path, `${JSON.stringify(proposalsSchema.parse({ flow, heals }), null, 2)}\n`, { header: HEADER });
}

export async function readProposals(path: string): Promise<Proposals> {
  const parsed = proposalsSchema.safeParse(readJsonFile(await readBytes(path), path));
  if (parsed.success) return parsed.data;
  throw invalidFile(path, 'It holds no proposed heals.', 'Name the proposals.json that "heal run" printed.');
}
