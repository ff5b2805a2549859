import { componentUseSchema, USE_COMPONENT } from '../model/component.js';
import { HealError } from '../model/problem.js';
import { defineCommand } from './command.js';

/** The executor puts the component's steps in its place, so it runs only where there is no flow around it. */
export const useComponent = defineCommand({
  name: USE_COMPONENT,
  summary: "Run the steps of one of the flow's components.",
  access: 'input',
  flowOnly: true,
  input: componentUseSchema,
  describe: ({ component }) => `Use the component ${component}`,
  run() {
    throw new HealError({
      code: 'invalid-step',
      what: 'A component cannot be run by itself.',
      why: 'Its steps are in the flow that uses it.',
      next: 'Run that flow.',
    });
  },
});
