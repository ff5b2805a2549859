/* global w2ui */
const grid = {
  name: 'grid',
  show: { toolbar: true, toolbarDelete: true, footer: true },
  searches: [{ field: 'item', label: 'Item', type: 'text' }],
  columns: [
    { field: 'item', text: 'Item', size: '60%', sortable: true },
    { field: 'shelf', text: 'Shelf', size: '40%', sortable: true },
  ],
  records: ['Pliers', 'Hammer', 'Chisel', 'Handsaw'].map((item, at) => ({ recid: at + 1, item, shelf: 'ABCD'[at] })),
};
const form = {
  name: 'form',
  focus: -1,
  fields: [
    { field: 'amount', type: 'text', html: { label: 'Amount' } },
    { field: 'supplier', type: 'list', html: { label: 'Supplier' }, options: { items: ['Eisenwerk', 'Nordholz'] } },
    { field: 'urgent', type: 'checkbox', html: { label: 'Urgent' } },
  ],
  actions: {
    Order() {
      const { amount, supplier, urgent } = this.record;
      const { item } = w2ui.grid.get(w2ui.grid.getSelection()[0]);
      document.querySelector('output').value = [w2ui.grid.records.length, item, amount, supplier.text, urgent].join();
    },
  },
};
