import { registerRichText } from '@lexical/rich-text';
import { $createParagraphNode, $getRoot, $getSelection, createEditor } from 'lexical';

const editor = createEditor();
editor.setRootElement(Object.assign(document.querySelector('#root'), { contentEditable: 'true' }));
registerRichText(editor);
editor.update(() => $getRoot().append($createParagraphNode()));

const piece = ({ text, format }) => (format ? `strong("${text}")` : `"${text}"`);
document.querySelector('button').onclick = () => {
  const paragraphs = editor.getEditorState().toJSON().root.children;
  window.log(`doc(${paragraphs.map(({ children }) => `paragraph(${children.map(piece).join(', ')})`).join(', ')})`);
};
window.selectedText = () => editor.getEditorState().read(() => $getSelection()?.getTextContent());
