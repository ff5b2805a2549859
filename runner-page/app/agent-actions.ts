import { nameOf } from '../../sdk/dom/name.js';
import { elementOf } from '../../sdk/injected/element-handle.js';
import type { StageCall } from '../../sdk/frame-stage/attach/serve-stage.js';
import type { ElementPoint } from '../../sdk/stage/stage.js';
import type { ElementHandle } from '../../sdk/injected/remote.js';
import { inWords } from '../ui/format.js';

const MAX_NAME_LENGTH = 60;
/** These come along with other commands, whose action they would push off the banner. */
const ROUTINE_TOOL = /^(hideSecrets|isRecording|consoleLog|requestLog)$/;

function named(handle: ElementHandle | undefined): string {
  const name = handle && nameOf(elementOf(handle)).slice(0, MAX_NAME_LENGTH);
  return name ? `“${name}”` : 'an element';
}

const at = (elementPoint: unknown): string => named((elementPoint as Partial<ElementPoint> | undefined)?.element);

/** For the banner, and never with what was typed. Undefined for the looking and waiting that surround every action. */
export function describeAction({ path, args, element }: StageCall): string | undefined {
  const [first] = args;
  switch (element ? `element.${String(first)}` : path.join('.')) {
    case 'goto':
      return `Opened ${String(first).replace(location.origin, '').replace(/\?.*/, '')}`;
    case 'go':
      return first === 'reload' ? 'Reloaded the page' : `Went ${String(first)}`;
    case 'input.click':
    case 'input.hold':
      return `Clicked ${at(first)}`;
    case 'input.move':
      return `Pointed at ${at(first)}`;
    case 'input.drag':
      return `Dragged ${at(first)}`;
    case 'input.wheel':
      return 'Turned the wheel';
    case 'input.keyDown':
    case 'input.press':
      return 'Pressed a key';
    case 'input.type':
    case 'input.insert':
    case 'input.paste':
      return 'Typed text';
    case 'element.setValue':
    case 'element.selectOptions':
      return `Changed ${named(element)}`;
    case 'element.giveFiles':
      return 'Uploaded files';
    case 'element.runScript':
      return 'Ran a script';
    case 'tools.startRecorder':
      return 'It is recording what you do in the app.';
    case 'tabs.select':
      return 'Went to another tab';
    case 'tabs.close':
    case 'close':
      return 'Closed a page';
    default:
      return path[0] === 'tools' && !ROUTINE_TOOL.test(path[1] ?? '')
        ? `Used the browser's tools: ${inWords(path[1] ?? '')}`
        : undefined;
  }
}
