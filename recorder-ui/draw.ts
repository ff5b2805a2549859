import { render, type TemplateResult } from 'lit/html.js';
import { messageOf } from '../sdk/model/problem.js';
import { create, type Overlay } from './overlay.js';

export function draw(content: TemplateResult, { root }: Overlay): void {
  try {
    render(content, root);
  } catch (error) {
    if (!/policy/i.test(messageOf(error))) throw error;
    // Recording itself needs no markup, so it goes on.
    const text =
      "Heal cannot draw its controls: add lit-html and 'allow-duplicates' to trusted-types in the Content Security Policy.";
    root.replaceChildren(create('p', { className: 'panel actions' }, text));
  }
}
