import { baseKeymap, toggleMark } from 'prosemirror-commands';
import { keymap } from 'prosemirror-keymap';
import { schema } from 'prosemirror-schema-basic';
import { EditorState } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';

const plugins = [keymap({ ...baseKeymap, 'Mod-b': toggleMark(schema.marks.strong) })];
const view = new EditorView(document.querySelector('#root'), { state: EditorState.create({ schema, plugins }) });
document.querySelector('button').onclick = () => window.log(view.state.doc.toString());
window.selectedText = () => view.state.doc.textBetween(view.state.selection.from, view.state.selection.to);
