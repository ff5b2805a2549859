import { html } from 'lit';
import { uniqueTemplate, varyText } from '../../sdk/flow/vary.js';
import type { Workbench } from '../app/workbench.js';
import { textIn } from '../ui/form-values.js';
import { count } from '../ui/format.js';
import { field } from '../ui/parts.js';
import type { FlowEditor, Undo } from './flow-editor.js';

const HELP = '${unique} is new in each run. ${today+7:DD.MM.YYYY} is a date.';

export async function varyDialog(app: Workbench, editor: FlowEditor, text: string): Promise<void> {
  let changed = 0;
  let undo: Undo | undefined;
  const input = (name: string, value: string): unknown =>
    html`<input class="mono" name=${name} required autocomplete="off" value=${value} />`;
  const answer = await app.notices.ask({
    title: 'Type a new value each run',
    confirm: 'Replace',
    body: html`<p class="muted">This replaces the text wherever the flow types, picks or checks it.</p>
      ${field('Recorded text', input('text', text))}
      ${field('Replace it with', input('template', uniqueTemplate(text)), HELP)}`,
    accept: async (form) =>
      (undo = await editor.edit((now) => {
        const varied = varyText(now, { text: textIn(form, 'text'), template: textIn(form, 'template') });
        changed = varied.changed;
        return varied.flow;
      })),
  });
  if (answer) app.notices.say(`Changed ${count(changed, 'step')}.`, undo);
}
