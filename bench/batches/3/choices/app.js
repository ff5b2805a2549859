/* global Choices, flatpickr */
new Choices('#port');
new Choices('#needs', { removeItemButton: true });
flatpickr('#day', { defaultDate: '2024-05-15' });
document.querySelector('#find').onclick = () => {
  document.querySelector('output').value = [...new FormData(document.querySelector('form')).values()].join();
};
