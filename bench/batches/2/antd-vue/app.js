const shelf = {
  Emma: 'Novel',
  Odes: 'Poetry',
  Dracula: 'Novel',
  Kim: 'Novel',
  Middlemarch: 'Novel',
  Sonnets: 'Poetry',
};
const options = {
  data: () => ({
    books: Object.entries(shelf).map(([key, genre]) => ({ key, genre })),
    columns: [
      { title: 'Title', dataIndex: 'key' },
      {
        title: 'Genre',
        dataIndex: 'genre',
        filters: ['Novel', 'Poetry'].map((value) => ({ text: value, value })),
        onFilter: (value, { genre }) => genre === value,
      },
    ],
    picked: [],
    reader: '',
    branch: 'Central',
    priority: 0,
    post: false,
    lent: '',
  }),
  methods: {
    lend() {
      this.lent = [this.picked, this.reader, this.branch, this.priority, this.post].join();
    },
  },
};
