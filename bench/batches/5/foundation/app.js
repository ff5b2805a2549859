const notes = [];
const note = (text) => notes.push(text);
function order() {
  document.querySelector('output').value = [...notes, ...new FormData(document.querySelector('form'))].join();
}
