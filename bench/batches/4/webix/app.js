/* global webix, $$ */
const bikes = ['City', 'Cargo', 'Folding', 'Racer', 'Tandem', 'Trike'].map((model, at) => ({ model, price: 8 + at }));
function rent(isConfirmed) {
  if (!isConfirmed) return;
  const [rider, shop, days, day, helmet, size] = ['rider', 'shop', 'days', 'day', 'helmet', 'size'].map((id) =>
    $$(id).getValue(),
  );
  const date = webix.Date.dateToStr('%Y-%m-%d')(day);
  document.querySelector('output').value = [
    $$('bikes').getSelectedItem()?.model,
    rider,
    shop,
    days,
    date,
    helmet,
    size,
  ].join();
}
webix.ui({
  container: 'app',
  width: 640,
  rows: [
    {
      view: 'datatable',
      id: 'bikes',
      select: 'row',
      autoheight: true,
      pager: 'pages',
      columns: [
        { id: 'model', header: 'Model', fillspace: true },
        { id: 'price', header: 'Price' },
      ],
      data: bikes,
    },
    { view: 'pager', id: 'pages', size: 3 },
    {
      view: 'form',
      elements: [
        { view: 'text', id: 'rider', label: 'Rider' },
        { view: 'richselect', id: 'shop', label: 'Shop', options: ['Station', 'Harbour', 'Campus'] },
        { view: 'counter', id: 'days', label: 'Days', value: 1 },
        { view: 'datepicker', id: 'day', label: 'From', value: new Date(2024, 4, 15) },
        { view: 'checkbox', id: 'helmet', label: 'Helmet' },
        { view: 'segmented', id: 'size', label: 'Frame', options: ['Small', 'Large'] },
        { view: 'button', value: 'Rent', click: () => webix.confirm('Rent this bike?', rent) },
      ],
    },
  ],
});
