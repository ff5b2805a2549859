const chosen = [];
function choose(link) {
  chosen.push(link.textContent);
}
function plant() {
  const [species, net] = document.querySelectorAll('#plant input');
  document.querySelector('output').value = [...chosen, species.value, net.checked].join();
}
