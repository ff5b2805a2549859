// What agents and scripts do besides a person's actions, mocks and storage.
import { frameDevices } from '../../../frame-stage/tools/frame-devices.js';
import { DEFAULT_VIEWPORT } from '../../../model/flow.js';
import type { Device } from '../../../stage/tools/stage-tools.js';
import { NotExportable, type ForAgents } from '../arguments.js';
import type { Code } from './dialect.js';
import type { StepWriter } from './step-writer.js';

const DESKTOP: Device = { viewport: DEFAULT_VIEWPORT, deviceScaleFactor: 1, isMobile: false, hasTouch: false };
const LOAD_TIMEOUT_MS = 30_000;

function deviceNamed(name: string): Device {
  const folded = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  const [, device] = Object.entries(frameDevices()).find(([known]) => folded(known) === folded(name)) ?? [];
  if (device) return device;
  throw new NotExportable("The export does not know this device. Give the step the device's size and user agent.");
}

export const BROWSER_ACTIONS = {
  focus: ({ target }, { act, find }) => act(find(target), 'focus'),
  assertAbsent: ({ target }, { expect, find }) =>
    expect(find(target, { heal: 'at-once', gone: 'absent' }), 'toBeAttached', { not: true }),
  evaluateOn({ target, script, variable }, { assign, dialect, find, scope }) {
    const result = scope.script(find(target), script);
    return variable ? assign(variable, result) : dialect.statement(result);
  },
  scrollBy: ({ target, x, y }, { act, dialect, find, inPage }) =>
    target
      ? act(find(target), 'evaluate', [
          dialect.pageFunction(`(element) => element.scrollBy({ left: ${x}, top: ${y}, behavior: 'instant' })`),
        ])
      : inPage('SCROLL_BY', { x, y }),

  newTab({ url, isolatedContext = 'default' }, { act, context, dialect, pageUrl, read }) {
    if (isolatedContext !== 'default') throw new NotExportable("An exported test's tabs all share one context.");
    return [
      dialect.statement(`page = ${read(context, 'newPage')}`),
      ...(url === 'about:blank' ? [] : [act('page', 'goto', [pageUrl(url)])]),
    ];
  },

  uploadFiles({ paths, target }, { act, eventBefore, find, needsFiles, value }) {
    needsFiles(paths);
    if (target?.fingerprint && !['input', 'label'].includes(target.fingerprint.tag))
      throw new NotExportable('It gives files to an element that is no file input.');
    return target
      ? act(find(target), 'setInputFiles', [value(paths)])
      : act(eventBefore('filechooser'), 'setFiles', [value(paths)]);
  },
  drop({ target, paths, data }, { act, find, needsFiles, scope, value }) {
    needsFiles(paths);
    scope.notes.add('It drops files or data, which needs Playwright 1.60 or later.');
    return act(find(target), 'drop', [value({ files: paths.length ? paths : undefined, data })]);
  },

  emulateMedia: (features, { act, dialect, data }) =>
    act(
      'page',
      'emulateMedia',
      [],
      Object.fromEntries(
        Object.entries(features).map(([name, feature]) => [
          name,
          feature === null ? dialect.noOverride : feature && data(feature),
        ]),
      ),
    ),
  emulateDevice({ device, width, height, ...given }, { run, scope, value }) {
    const { viewport, ...usual } = device === undefined ? DESKTOP : deviceNamed(device);
    const changed = Object.fromEntries(Object.entries(given).filter(([, one]) => one !== undefined));
    const size = { width: width ?? viewport.width, height: height ?? viewport.height };
    scope.notes.add('It emulates a device, which works in Chromium only, and for one tab.');
    return run('emulateDevice', 'page', value({ viewport: size, ...usual, ...changed }));
  },

  startWorker: (args, { inPage }) => inPage('START_WORKER', args),
  postToWorker: (args, { inPage }) => inPage('POST_TO_WORKER', args),
  stopWorker: (args, { inPage }) => inPage('STOP_WORKER', args),
  registerServiceWorker: (args, { inPage }) => inPage('REGISTER_SERVICE_WORKER', args),
  unregisterServiceWorker: (args, { inPage }) => inPage('UNREGISTER_SERVICE_WORKER', args),
  waitForServiceWorker: (args, { dialect, fromPage, step }) =>
    dialect.poll(fromPage('HAS_SERVICE_WORKER', args), step.timeout ?? LOAD_TIMEOUT_MS),
} satisfies ForAgents<StepWriter, Code | Code[]>;
