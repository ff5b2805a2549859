// The default tools of @playwright/mcp, under its names and arguments.
import * as z from 'zod/mini';
import { optionalText } from '../../commands/browser/browser-command.js';
import { emulateMedia } from '../../commands/browser/emulation.js';
import { flag, help, text } from '../../commands/schemas.js';
import type { Alias, Access, Tool } from '../tool.js';
import { searchSnapshot } from '../tools/search-snapshot.js';
import { evaluateCode, savedTo, to, typeInto, waitFor } from './shared.js';
import { manageTabs } from './tabs.js';

const element = optionalText('What a person would call the element.');
const target = text('A ref from the snapshot, a selector that matches one element, or its whole text.');
const optionalTarget = optionalText('A ref from the snapshot, or a selector that matches one element.');
const filename = optionalText('Save the result to this file in the working folder.');
const paths = help(z.optional(z.array(z.string())), 'Files in the working folder.');
const all = flag('Those since the browser opened, not only since the last page load.');

function tool(name: string, access: Access, summary: string, shape: z.core.$ZodLooseShape, run: Alias): Tool {
  return {
    name: `browser_${name}`,
    access,
    summary,
    input: z.strictObject(shape),
    run: ({ element, ...args }, driver) => run(args, driver),
  };
}

const toFile =
  (alias: Alias): Alias =>
  async ({ filename, ...args }, driver) =>
    savedTo(filename, await alias(args, driver), driver);

const field = z.strictObject({
  element,
  target,
  name: text('What a person calls the field.'),
  type: z.enum(['textbox', 'checkbox', 'radio', 'combobox', 'slider']),
  value: text("The text, the option's label, or true or false."),
});

export const PARITY_TOOLS: readonly Tool[] = [
  tool('navigate', 'input', 'Open a page.', { url: text('Its URL.') }, to('goto')),
  tool('navigate_back', 'input', 'Go back to the page before.', {}, to('goBack')),
  tool(
    'snapshot',
    'read',
    'List what the page shows, with a ref for each element to act on. Better than a screenshot for that.',
    {
      target: optionalTarget,
      filename,
      depth: help(z.optional(z.number()), 'How many levels to go down.'),
      boxes: flag("Add each element's place and size."),
    },
    toFile(to('snapshot')),
  ),
  tool(
    'find',
    'read',
    searchSnapshot.summary,
    { ...searchSnapshot.input.shape, filename },
    toFile(to('searchSnapshot')),
  ),
  tool(
    'click',
    'input',
    'Click an element.',
    {
      element,
      target,
      doubleClick: flag('Click twice.'),
      button: z.optional(z.enum(['left', 'right', 'middle'])),
      modifiers: help(
        z.optional(z.array(z.enum(['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift']))),
        'Keys to hold.',
      ),
    },
    ({ doubleClick, ...args }, { run }) => run(doubleClick ? 'doubleClick' : 'click', args),
  ),
  tool('hover', 'input', 'Move the pointer onto an element.', { element, target }, to('hover')),
  tool(
    'type',
    'input',
    'Put text into a field. ${NAME} stands for a secret that the user has set.',
    {
      element,
      target,
      text: text('What to type.'),
      submit: flag('Press Enter afterwards.'),
      slowly: flag('Type at the caret, keeping what is there.'),
    },
    typeInto,
  ),
  tool('fill_form', 'input', 'Fill several fields.', { fields: z.array(field) }, to('fillForm')),
  tool(
    'select_option',
    'input',
    'Choose options of a <select>, a combobox or a list box.',
    { element, target, values: help(z.array(z.string()), 'Each by its label or its value.') },
    to('select', { values: 'options' }),
  ),
  tool('press_key', 'input', 'Press a key.', { key: text('Such as ArrowLeft, a or Control+z.') }, to('press')),
  tool(
    'drag',
    'input',
    'Drag an element onto another.',
    { startElement: element, startTarget: target, endElement: element, endTarget: target },
    to('drag', { startElement: null, startTarget: 'target', endElement: null, endTarget: 'to' }),
  ),
  tool(
    'drop',
    'input',
    'Drop files or data on an element, as if from outside the page.',
    { element, target, paths, data: help(z.optional(z.record(z.string(), z.string())), 'Text by its MIME type.') },
    to('drop'),
  ),
  tool('file_upload', 'input', 'Answer the open file chooser. With no paths, cancel it.', { paths }, to('uploadFiles')),
  tool(
    'handle_dialog',
    'input',
    'Answer the dialog that is open, or else the next one.',
    { accept: help(z.boolean(), 'False is Cancel.'), promptText: optionalText('What to enter in a prompt.') },
    to('handleDialog'),
  ),
  tool(
    'wait_for',
    'read',
    'Wait for text to come or go, or for a time.',
    {
      time: help(z.optional(z.number()), 'Seconds.'),
      text: optionalText('Text to come.'),
      textGone: optionalText('Text to go.'),
    },
    waitFor,
  ),
  tool(
    'evaluate',
    'script',
    'Run JavaScript in the page or on an element.',
    { element, target: optionalTarget, function: text('() => value, or (element) => value with a target.'), filename },
    toFile(({ function: code, target }, driver) => evaluateCode(code, { target }, driver)),
  ),
  tool(
    'take_screenshot',
    'read',
    'Take a screenshot of the page or an element, with secrets covered.',
    {
      element,
      target: optionalTarget,
      type: z.optional(z.enum(['png', 'jpeg', 'webp'])),
      filename,
      fullPage: flag('The whole page, not only what is in view.'),
      scale: z._default(z.enum(['css', 'device']), 'css'),
    },
    to('screenshot'),
  ),
  tool(
    'console_messages',
    'read',
    'List what the page has logged.',
    {
      level: help(z._default(z.enum(['error', 'warning', 'info', 'debug']), 'info'), 'This and the more severe.'),
      all,
      filename,
    },
    toFile(to('consoleMessages')),
  ),
  tool(
    'network_requests',
    'read',
    "List the page's requests, each with an index.",
    {
      static: help(z._default(z.boolean(), false), 'Also the images, scripts and styles that loaded well.'),
      filter: optionalText('A regular expression for the URL.'),
      all,
      filename,
    },
    toFile(to('networkRequests')),
  ),
  tool(
    'network_request',
    'read',
    "Show a request's headers, and its bodies if those are being kept. Credentials are masked.",
    {
      index: help(z.int(), 'As the list of requests gives it.'),
      part: z.optional(z.enum(['request-headers', 'request-body', 'response-headers', 'response-body'])),
      filename,
    },
    toFile(to('networkRequest')),
  ),
  tool(
    'tabs',
    'input',
    'List, open, select or close tabs.',
    {
      action: z.enum(['list', 'new', 'close', 'select']),
      index: help(z.optional(z.number()), 'As the list gives it, from 0. Unset for close: the current tab.'),
      url: optionalText('For a new tab.'),
      isolatedContext: optionalText('For a new tab: tabs with the same name here share their storage with no other.'),
    },
    manageTabs(0),
  ),
  tool('resize', 'input', 'Change the size of the page.', { width: z.number(), height: z.number() }, to('setViewport')),
  {
    ...tool('emulate_media', 'input', emulateMedia.summary, emulateMedia.input.shape, to('emulateMedia')),
    needs: emulateMedia.needs,
  },
  tool('close', 'input', 'Close the browser.', {}, to('close')),
];
