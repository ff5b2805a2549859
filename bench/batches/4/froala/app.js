const options = {
  toolbarButtons: ['bold', 'italic', 'underline', 'paragraphFormat', 'align', 'quote', 'selectAll', 'undo', 'redo'],
  pluginsEnabled: ['paragraphFormat', 'align', 'quote'],
};
document.querySelector('#publish').onclick = () => {
  const heading = document.querySelector('.fr-element blockquote h2');
  const has = (tag) => !!heading?.querySelector(tag);
  const facts = [
    document.querySelector('#topic').value,
    heading?.textContent,
    has('em'),
    has('u'),
    heading?.style.textAlign,
  ];
  document.querySelector('output').value = facts.join();
};
