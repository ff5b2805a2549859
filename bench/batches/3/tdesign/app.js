const item = (label, children) => ({ label, value: label, children });
const options = {
  data: () => ({
    regions: [item('Dublin'), item('Frankfurt'), item('Madrid')],
    teams: [item('Product', [item('Design'), item('Research')]), item('Platform', [item('Network'), item('Storage')])],
    name: '',
    region: '',
    cores: 2,
    backups: false,
    allowed: [],
    expires: '2024-05-15',
    asking: false,
    launched: '',
  }),
  methods: {
    launch() {
      this.asking = false;
      this.launched = [this.name, this.region, this.cores, this.backups, this.allowed, this.expires].join();
    },
  },
};
