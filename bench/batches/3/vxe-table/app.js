const cellar = {
  Barolo: 'Red',
  Chablis: 'White',
  Douro: 'Red',
  Etna: 'Red',
  Fiano: 'White',
  Rioja: 'Red',
  Soave: 'White',
};
const options = {
  data: () => ({
    wines: Object.entries(cellar).map(([name, colour], at) => ({ name, colour, bottles: 3 + 2 * at })),
    colours: ['Red', 'White'].map((value) => ({ label: value, value })),
    page: 1,
    gift: false,
    ordered: '',
  }),
  computed: {
    shown() {
      return this.wines.slice(4 * this.page - 4, 4 * this.page);
    },
  },
  methods: {
    reorder() {
      const picked = this.$refs.table.getCheckboxRecords().map(({ name, bottles }) => [name, bottles]);
      this.ordered = [picked, this.gift].join();
    },
  },
};
