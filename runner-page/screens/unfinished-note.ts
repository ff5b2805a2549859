import { html, type TemplateResult } from 'lit';
import type { Flow } from '../../sdk/model/flow.js';
import { keepUnfinishedRecording } from '../../sdk/store/unfinished-recordings.js';
import { discardRecording } from '../app/flow-actions.js';
import type { Workbench } from '../app/workbench.js';
import { count } from '../ui/format.js';
import { note } from '../ui/parts.js';
import { workButton } from '../ui/work-button.js';

export const unfinishedNote = (app: Workbench, flow: Flow): TemplateResult =>
  note(
    'warned',
    'record',
    html`The recording "${flow.name}" has ${count(flow.steps.length, 'step')} and was not finished. It may still be
    running in another tab.`,
    [
      workButton(app, 'Keep it', () => keepUnfinishedRecording(flow), 'compact'),
      workButton(app, 'Discard', () => discardRecording(app, flow), 'compact'),
    ],
  );
