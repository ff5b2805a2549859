/* global ask */
const choices = (...texts) => Object.fromEntries(texts.map((text) => [text, text]));
document.querySelector('#return').onclick = async () => {
  await ask({ title: 'Returns are free', icon: 'info', showCloseButton: true, showConfirmButton: false });
  const answers = [
    await ask({ title: 'Parcel number', input: 'text' }),
    await ask({ title: 'Reason', input: 'select', inputOptions: choices('Too small', 'Damaged') }),
    await ask({ title: 'Refund as', input: 'radio', inputOptions: choices('Money', 'Voucher') }),
    await ask({ title: 'Pick-up', input: 'checkbox', inputPlaceholder: 'Collect it from my home' }),
    await ask({ title: 'Anything else?', input: 'textarea' }),
    await ask({ title: 'Print the label?', icon: 'question', showCancelButton: true }),
  ];
  document.querySelector('output').value = answers.join();
};
