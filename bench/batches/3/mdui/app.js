const notes = [];
const note = (text) => notes.push(text);
function save() {
  const form = new FormData(document.querySelector('form'));
  const values = ['label', 'sound', 'repeat', 'vibrate', 'snooze'].map((name) => form.get(name));
  document.querySelector('output').value = [...notes, ...values].join();
}
