document.querySelector('#book').onclick = () => {
  const fields = [...document.querySelectorAll('.form-control')];
  document.querySelector('output').value = fields.map(({ value }) => value).join();
};
