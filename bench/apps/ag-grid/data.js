const defaultColDef = { sortable: true, filter: true };
const columnDefs = [
  { field: 'product', headerName: 'Product' },
  { field: 'colour', headerName: 'Colour' },
  { field: 'price', headerName: 'Price' },
  { field: 'stock', headerName: 'In stock', editable: true },
];
const rowData = ['Chair', 'Desk', 'Lamp', 'Rug', 'Shelf', 'Sofa', 'Stool', 'Table'].flatMap((kind, i) =>
  ['Black', 'Green', 'White'].map((colour, j) => ({
    product: `${kind} ${i + 1}0${j}`,
    colour,
    price: 20 + (((i * 3 + j) * 7) % 24) * 5,
    stock: 3 + j,
  })),
);
