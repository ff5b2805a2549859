const seen = [];
function start(open) {
  const slides = ['teal', 'olive', 'coral', 'navy', 'plum'].map((alt) => {
    const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="2400" height="1600"><rect width="2400" height="1600" fill="${alt}"/></svg>`;
    return { alt, src: `data:image/svg+xml,${encodeURIComponent(picture)}`, w: 2400, h: 1600 };
  });
  slides.forEach(({ alt, src }, index) => {
    const onclick = () => open(slides, index);
    document.querySelector('#gallery').append(Object.assign(new Image(120), { alt, src, onclick }));
  });
  document.querySelector('#order').onclick = () => {
    document.querySelector('output').value = [document.querySelector('#room').value, ...seen].join();
  };
}
