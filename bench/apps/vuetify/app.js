const names = ['Apple pie', 'Bean soup', 'Curry', 'Dumplings', 'Falafel', 'Gnocchi', 'Leek soup', 'Paella'];
const options = {
  data: () => ({
    headers: [
      { text: 'Recipe', title: 'Recipe', value: 'name', key: 'name' },
      { text: 'Minutes', title: 'Minutes', value: 'minutes', key: 'minutes' },
    ],
    recipes: names.map((name, i) => ({ name, minutes: 10 + ((i * 3) % 8) * 5 })),
    search: '',
    selected: [],
    planning: false,
    day: null,
    note: '',
    remind: false,
    saved: '',
  }),
  methods: {
    save() {
      this.saved = [this.selected.map((recipe) => recipe.name).sort(), this.day, this.note, this.remind].join();
      this.planning = false;
    },
  },
};
