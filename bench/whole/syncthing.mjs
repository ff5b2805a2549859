// Syncthing: AngularJS, a long poll that never ends, panels that fold, dialogs with tabs, and generated ids in its forms.
const password = 'plum-Tree-4821';
const KEY = 'bench-api-key';
const PHONE = 'MFZWI3D-BONSGYC-YLTMRWG-C43ENR5-QXGZDMM-FZWI3DP-BONSGYY-LTMRWAD';
const release = (version) => ({ version, conda: [`syncthing=${version}`] });
// It looks for no other device, and reports to nobody.
const config = (port, data) => `<configuration version="37">
  <folder id="old" label="Old scans" path="${data}/old"></folder>
  <folder id="music" label="Music" path="${data}/music"></folder>
  <gui enabled="true" tls="false"><address>127.0.0.1:${port}</address><apikey>${KEY}</apikey></gui>
  <options>
    <listenAddress></listenAddress><globalAnnounceEnabled>false</globalAnnounceEnabled>
    <localAnnounceEnabled>false</localAnnounceEnabled><relaysEnabled>false</relaysEnabled><natEnabled>false</natEnabled>
    <stunKeepaliveStartS>0</stunKeepaliveStartS><urAccepted>-1</urAccepted><autoUpgradeIntervalH>0</autoUpgradeIntervalH>
    <crashReportingEnabled>false</crashReportingEnabled><startBrowser>false</startBrowser>
    <releasesURL>http://127.0.0.1:${port}/none</releasesURL>
  </options>
</configuration>`;
const panel = (name) => `.panel:has(> .panel-heading:has-text("${name}"))`;

export default {
  releases: { old: release('1.30.0'), new: release('2.0.15') },
  path: '/',
  password,
  mainWrite: /^PUT \/rest\/config/,
  start(server) {
    const home = ['--home', `${server.data}/home`];
    server.write('home/config.xml', config(server.port, server.data));
    server.exec('syncthing', ['generate', ...home, '--gui-user', 'ada', '--gui-password', password]);
    server.spawn('syncthing', ['serve', ...home, '--no-browser', '--no-restart', '--no-upgrade']);
  },
  async job({ click, fill, select, see }) {
    await fill('#user', 'ada');
    await fill('#password', password);
    await click('button:has-text("Log In")');
    await click('button:has-text("Add Remote Device")');
    await fill('#deviceID', PHONE);
    await fill('#editDevice #name', 'Phone');
    await click('#editDevice button:has-text("Save")');
    await click('button:has-text("Add Folder")');
    await fill('#folderLabel', 'Photos');
    await fill('#folderPath', '~/photos');
    await click('#editFolder a:has-text("Sharing")');
    await click('#folder-sharing label:has-text("Phone")');
    await click('#editFolder a:has-text("File Versioning")');
    await select('#folder-versioning select', 'Simple');
    await fill('#folder-versioning input[name*=eep]', '3');
    await click('#editFolder button:has-text("Save")');
    await click(`${panel('Music')} > .panel-heading`);
    await click(`${panel('Music')} button:has-text("Pause")`);
    await see(`${panel('Music')} > .panel-heading:has-text("Paused")`);
    await click(`${panel('Old scans')} > .panel-heading`);
    await click(`${panel('Old scans')} button:has-text("Edit")`);
    await click('#editFolder button:has-text("Remove")');
    await click('#remove-folder-confirmation button:has-text("Yes")');
  },
  async state({ origin }) {
    const folders = await (await fetch(`${origin}/rest/config/folders`, { headers: { 'x-api-key': KEY } })).json();
    return Object.fromEntries(
      folders.map(({ label, paused, devices, versioning }) => [
        label,
        { paused, shared: devices.some(({ deviceID }) => deviceID === PHONE), keep: versioning.params.keep ?? null },
      ]),
    );
  },
  expected: () => ({
    Music: { paused: true, shared: false, keep: null },
    Photos: { paused: false, shared: true, keep: '3' },
  }),
};
