/* global Framework7 */
const app = new Framework7({ root: '#app', el: '#app', theme: 'md', name: 'Pizza' });
app.calendar.create({
  inputEl: '[name=day]',
  value: [new Date(2024, 4, 15)],
  dateFormat: 'yyyy-mm-dd',
  closeOnSelect: true,
});
document.querySelector('#order').onclick = () =>
  app.dialog.confirm('Place the order?', () => {
    document.querySelector('output').value = [...new FormData(document.querySelector('form')).values()].join();
  });
