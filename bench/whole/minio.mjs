// MinIO's console: React with generated classes, a strict policy that refuses frames, virtual lists over a WebSocket, an upload.
import { existsSync, readdirSync } from 'node:fs';
import { freePort } from '../whole-host.mjs';

const password = 'plum-Tree-4821';
const release = (version, time) => ({ version, conda: [`minio-server=${version}.${time}`] });
const file = (name) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(`Text of ${name}`) });

export default {
  releases: { old: release('2023.08.23', '10.07.06'), new: release('2025.01.20', '14.49.07') },
  path: '/login',
  password,
  mainWrite: /^(DELETE .*\/objects|POST .*\/delete-objects)/,
  async start(server) {
    const env = {
      MINIO_ROOT_USER: 'ada',
      MINIO_ROOT_PASSWORD: password,
      MINIO_UPDATE: 'off',
      MINIO_CALLHOME_ENABLE: 'off',
      CONSOLE_ANIMATED_LOGIN: 'off',
      MINIO_BROWSER_LOGIN_ANIMATION: 'off',
    };
    server.spawn(
      'minio',
      [
        'server',
        'store',
        '--address',
        `127.0.0.1:${await freePort()}`,
        '--console-address',
        `127.0.0.1:${server.port}`,
      ],
      env,
    );
  },
  async job({ click, fill, upload, see }) {
    await fill('#accessKey', 'ada');
    await fill('#secretKey', password);
    await click('#do-login');
    await click('button:has-text("Buckets")');
    await click('#create-bucket');
    await fill('#bucket-name', 'invoices');
    await click('form #create-bucket');
    await click('button:has-text("Object Browser")');
    await click('#browse-invoices');
    await click('#upload-main');
    await upload(':text-is("Upload File")', [file('march.txt'), file('draft.txt')]);
    await see('.ReactVirtualized__Table__row:has-text("draft.txt")');
    await click('#object-manager-toggle');
    await fill('#search-resource', 'draft');
    await click('.ReactVirtualized__Table__row :text-is("draft.txt")');
    await click('#delete-element-click');
    await click('#confirm-ok');
    await click('button:has-text("Sign Out")');
    await see('#accessKey');
  },
  state({ data }) {
    const list = (folder) => readdirSync(`${data}/store/${folder}`).filter((name) => !name.startsWith('.'));
    return Object.fromEntries(
      list('').map((bucket) => [
        bucket,
        list(bucket).filter((name) => existsSync(`${data}/store/${bucket}/${name}/xl.meta`)),
      ]),
    );
  },
  expected: () => ({ invoices: ['march.txt'] }),
};
