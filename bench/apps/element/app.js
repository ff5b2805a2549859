const options = {
  data: () => ({
    form: { name: '', venue: '', date: '', seats: 10, open: false, extras: [] },
    may: new Date(2024, 4, 15),
    saved: '',
  }),
  methods: {
    async create() {
      await this.$confirm('Create this event?', 'Confirm');
      this.saved = Object.values(this.form).join();
    },
  },
};
