const customers = ['Acme', 'Globex', 'Initech', 'Umbrella', 'Wonka'];
const table = $('#invoices').DataTable({
  data: Array.from({ length: 45 }, (_, i) => [`INV-${101 + i}`, customers[i % 5], 100 + ((i * 17) % 45) * 10]),
  columns: [
    { title: 'Invoice' },
    { title: 'Customer' },
    { title: 'Amount' },
    {
      title: 'Actions',
      data: null,
      orderable: false,
      defaultContent: '<button>Approve</button> <button>Reject</button>',
    },
  ],
});
$('#invoices').on('click', 'td button', function () {
  $('output').append(`${this.textContent} ${table.row($(this).closest('tr')).data()[0]};`);
});
