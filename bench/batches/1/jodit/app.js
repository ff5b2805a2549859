/* global Jodit */
const editor = new Jodit('#story', {
  height: 300,
  toolbarAdaptive: false,
  buttons: 'bold,italic,underline,|,ul,ol,|,paragraph,link,hr,|,undo,redo',
});
document.querySelector('#publish').onclick = () => {
  document.querySelector('output').value = `${document.querySelector('#headline').value} ${editor.value}`;
};
