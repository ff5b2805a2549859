const options = {
  data: () => ({
    form: { route: '', depot: '', start: '2024-05-15', vehicle: 'Van', chilled: false },
    day: '',
    stops: ['School', 'Bakery', 'Clinic'].map((key) => ({ key, label: key })),
    chosen: [],
    saved: '',
  }),
  methods: {
    save() {
      const { route, depot, vehicle, chilled } = this.form;
      this.saved = [route, depot, this.day, vehicle, chilled, this.chosen].join();
    },
  },
};
