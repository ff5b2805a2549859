import * as z from 'zod/mini';
import { refusal } from '../../model/problem.js';
import { goto } from '../navigation.js';
import { flag } from '../schemas.js';
import { defineBrowserCommand, optionalText } from './browser-command.js';

export const startStepRecorder = defineBrowserCommand({
  name: 'startStepRecorder',
  summary: 'Hand the page to a person and record what they do, across page loads, until stopStepRecorder.',
  access: 'input',
  agent: { page: 'not-needed', saved: 'never' },
  input: z.strictObject({
    url: optionalText('The page to start on. By default the current one.'),
    name: optionalText("The flow's name. By default the page's title."),
    pictures: flag("Take a screenshot after each step, for WebCure's Markdown."),
  }),
  describe: () => "Start recording a person's steps",

  async run({ url, name, pictures }, context) {
    const { stage, settings } = context;
    const what = 'Could not start recording.';
    if (await stage.tools.isRecording())
      throw refusal('invalid-step', what, 'A recording is in progress.', 'End it with stopStepRecorder.');
    if (url !== undefined) await goto.run({ url }, context);
    if (!/^https?:/.test((await stage.activity()).url))
      throw refusal('invalid-step', what, 'No page is open.', 'Give the url to start on.');
    name ??= (await stage.call('title')) || 'New flow';
    if (pictures && !stage.capabilities.has('screenshots'))
      context.degrade('This stage takes no screenshots of the steps.');
    await stage.tools.startRecorder({ name, pictures, testIdAttributes: settings.testIdAttributes });
    return { name };
  },
});

export const stopStepRecorder = defineBrowserCommand({
  name: 'stopStepRecorder',
  summary: 'End the recording and return its flow. Passwords in it are variables.',
  access: 'input',
  agent: { saved: 'never', returns: 'page-text', unmasked: ['base64', 'code'] },
  input: z.strictObject({}),
  describe: () => 'Stop recording',

  async run(_, { stage }) {
    const flow = await stage.tools.stopRecorder();
    if (flow) return flow;
    throw refusal(
      'invalid-step',
      'There is no recording to stop.',
      'None was started.',
      'Use startStepRecorder first.',
    );
  },
});
