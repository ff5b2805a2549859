import type * as z from 'zod/mini';
import { commandNamed } from '../../commands/catalogue.js';
import { expandComponents } from '../../flow/expand-components.js';
import { parseWith, pathText } from '../../model/schema-errors.js';
import { MAX_STEPS, parseFlow } from '../flow-file.js';
import { invalidFile, readJsonFile } from '../../model/json-file.js';
import { importRecording, recordingSchema } from './chrome-recorder.js';
import type { Imported } from './conversion.js';
import { withoutSecrets } from './import-secrets.js';
import { importProject } from './selenium-ide.js';
import { projectSchema } from './side-project.js';

const MAX_TESTS = 5000;

function parsed<Schema extends z.ZodMiniType>(schema: Schema, json: unknown, fileName: string): z.output<Schema> {
  const result = parseWith(schema, json);
  if ('data' in result) return result.data;
  throw invalidFile(
    fileName,
    `"${pathText(result.path)}" ${result.cause}.`,
    'Save it again from the tool that made it.',
  );
}

function refuseTooMany(count: number, most: number, what: string, fileName: string): void {
  if (count > most) throw invalidFile(fileName, `It has ${count} ${what}, and Heal takes ${most}.`, 'Split it.');
}

function convert(json: unknown, fileName: string): Imported {
  const has = (key: string): boolean => typeof json === 'object' && json !== null && key in json;
  if (has('tests')) {
    const project = parsed(projectSchema, json, fileName);
    if (!project.tests.length) throw invalidFile(fileName, 'It holds no test.', 'Check that it is the right file.');
    refuseTooMany(project.tests.length, MAX_TESTS, 'tests', fileName);
    for (const { name, commands } of project.tests)
      refuseTooMany(commands.length, MAX_STEPS, `steps in "${name}"`, fileName);
    return importProject(project);
  }
  if (has('format')) throw invalidFile(fileName, 'It is a Heal flow already.', 'Run it as it is.');
  if (!has('steps')) {
    throw invalidFile(
      fileName,
      'It is neither a Selenium IDE project nor a Chrome Recorder recording.',
      'Choose a .side file, or a recording exported as JSON.',
    );
  }
  const recording = parsed(recordingSchema, json, fileName);
  refuseTooMany(recording.steps.length, MAX_STEPS, 'steps', fileName);
  return importRecording(recording);
}

/** Reads a Selenium IDE project or a Chrome Recorder recording, whatever the file is called. Throws a `HealError` for any other. */
export function importFile(bytes: Uint8Array, fileName: string): Imported {
  const { flows, notes, baseUrl } = withoutSecrets(convert(readJsonFile(bytes, fileName), fileName));
  const withScripts = flows.filter((flow) =>
    expandComponents(flow).steps.some(
      ({ command, disabled }) => !disabled && commandNamed(command)?.access === 'script',
    ),
  );
  return {
    flows: flows.map((flow) => parseFlow(flow, `"${flow.name}" in ${fileName}`)),
    notes: [
      ...notes,
      ...withScripts.map(({ name }) => ({
        test: name,
        text: 'It runs JavaScript in the page. Read it before you run it.',
      })),
    ],
    baseUrl,
  };
}
