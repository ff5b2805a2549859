/* global country */
const countries = { onlyCountries: ['ie', 'nl', 'pt', 'se'], initialCountry: 'ie' };
document.querySelector('#call').onclick = () => {
  const chosen = [...document.querySelectorAll('option:checked')].map(({ value }) => value);
  document.querySelector('output').value = [country().iso2, document.querySelector('#phone').value, chosen].join();
};
