/* global ClassicEditor */
ClassicEditor.create(document.querySelector('#notes')).then((editor) => {
  document.querySelector('#file').onclick = () => {
    document.querySelector('output').value = `${document.querySelector('#topic').value} ${editor.getData()}`;
  };
});
