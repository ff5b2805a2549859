const options = {
  data: () => ({
    tab: 0,
    members: Object.entries({
      Ines: 2021,
      Jonas: 2016,
      Karim: 2022,
      Lena: 2018,
      Olek: 2023,
      Petra: 2015,
      Rosa: 2019,
    }).map(([name, joined]) => ({ name, joined })),
    columns: [
      { field: 'name', label: 'Name', sortable: true },
      { field: 'joined', label: 'Joined', sortable: true },
    ],
    picked: [],
    subject: '',
    room: null,
    guests: 1,
    topics: ['Budget', 'Travel'],
    remind: false,
    sent: '',
  }),
  methods: {
    send() {
      const all = [this.picked.map(({ name }) => name), this.subject, this.room, this.guests, this.topics, this.remind];
      this.$buefy.dialog.confirm({ message: 'Send the invitations?', onConfirm: () => (this.sent = all.join('|')) });
    },
  },
};
