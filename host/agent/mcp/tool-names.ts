// Heal's messages name commands. A client knows only the tools that it was offered, under other names.

/** The `browser_` tool that does all that a command does. Editors allow 128 tools, so none is listed twice. */
export const COVERED_BY: Readonly<Record<string, string>> = {
  goto: 'navigate',
  goBack: 'navigate_back',
  snapshot: 'snapshot',
  searchSnapshot: 'find',
  click: 'click',
  doubleClick: 'click',
  hover: 'hover',
  fill: 'type',
  type: 'type',
  fillForm: 'fill_form',
  select: 'select_option',
  press: 'press_key',
  drag: 'drag',
  drop: 'drop',
  handleDialog: 'handle_dialog',
  wait: 'wait_for',
  waitForText: 'wait_for',
  evaluate: 'evaluate',
  evaluateOn: 'evaluate',
  screenshot: 'take_screenshot',
  consoleMessages: 'console_messages',
  networkRequests: 'network_requests',
  networkRequest: 'network_request',
  listTabs: 'tabs',
  newTab: 'tabs',
  switchTab: 'tabs',
  closeTab: 'tabs',
  setViewport: 'resize',
  emulateMedia: 'emulate_media',
  close: 'close',
};

/** Where advice means only what these do. */
const ADVISED_AS: Readonly<Record<string, string>> = { ...COVERED_BY, uploadFiles: 'file_upload', selectTab: 'tabs' };

export const mcpName = (command: string): string =>
  `heal_${command.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`;

export type Reword = (text: string) => string;

/** What stands in quotes is the page's or the user's. A command of one word is in backticks, to tell it from prose. */
const PIECES = /"(?:[^"\\]|\\.)*"|(?<!\w)'[^']*'(?!\w)|`\w+`|(?<![\w/.=#?&-])[a-z]+[A-Z]\w*\b(?![/=-])|[^]/g;

/** Puts tools in place of commands, and leaves out each sentence that names one which is not on offer. */
export function rewording(isCommand: (name: string) => boolean, offered: ReadonlySet<string>): Reword {
  const toolFor = (name: string): string =>
    Object.hasOwn(ADVISED_AS, name) ? `browser_${ADVISED_AS[name]}` : mcpName(name);
  return (text) => {
    const sentences = [{ text: '', isUsable: true }];
    for (const { 0: piece, index } of text.matchAll(PIECES)) {
      const sentence = sentences.at(-1) ?? { text: '', isUsable: true };
      // An argument may be called like a command.
      const name =
        !sentence.text.startsWith('It takes:') && /^`\w+`$|^[a-z]\w+$/.test(piece) ? piece.replaceAll('`', '') : '';
      const tool = name && (isCommand(name) || Object.hasOwn(ADVISED_AS, name)) && toolFor(name);
      if (piece === ' ' && /^[.?!] [A-Z]/.test(text.slice(index - 1, index + 2)))
        sentences.push({ text: '', isUsable: true });
      else sentence.text += tool || piece;
      if (tool && !offered.has(tool)) sentence.isUsable = false;
    }
    return sentences.flatMap(({ text, isUsable }) => (isUsable ? text : [])).join(' ');
  };
}
