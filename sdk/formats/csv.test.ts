import { expect } from '@open-wc/testing';
import { MAX_CSV_BYTES, MAX_CSV_ROWS, readCsv } from './csv.js';

const variables = ['firstName', 'city'];
const utf8 = (text: string) => new TextEncoder().encode(text);
const utf16 = (text: string) =>
  new Uint8Array(Uint16Array.from(`\ufeff${text}`.split(''), (unit) => unit.charCodeAt(0)).buffer);
const rowsIn = (file: string | Uint8Array, options: object = { variables }) =>
  readCsv(typeof file === 'string' ? utf8(file) : file, 'data.csv', options).data.rows;

describe('reading a CSV file', () => {
  const clean = [
    { firstName: 'Zoë', city: 'Rome, Italy' },
    { firstName: 'Ada', city: '' },
  ];
  const saved = {
    clean: 'firstName,city\nZoë,"Rome, Italy"\nAda,\n',
    'a byte order mark and CRLF': '\ufefffirstName,city\r\nZoë,"Rome, Italy"\r\nAda,\r\n',
    'UTF-16 and tabs': utf16('firstName\tcity\r\nZoë\tRome, Italy\r\nAda\t\r\n'),
    semicolons: 'firstName;city\nZoë;Rome, Italy\nAda;',
    'a sep= line': 'sep=|\nfirstName|city\nZoë|Rome, Italy\nAda|',
    'empty rows and columns': '\n,,\nfirstName,city,\n\nZoë,"Rome, Italy",\n , ,\nAda\n\n',
    'a title above the header': 'Customers, by city;\nCity;\n;\nfirstName;city\nZoë;Rome, Italy\nAda;',
    'spaces around values': '"firstName", "city"\nZoë , "Rome, Italy" \n Ada, \n',
    'spaces around tabs': 'firstName \t city\nZoë\t "Rome, Italy"\n Ada\t\n',
    'other spellings': ' FIRST NAME ,City\nZoë,"Rome, Italy"\nAda,',
  };
  for (const [kind, file] of Object.entries(saved)) {
    it(`gives the same rows for a file with ${kind}`, () => expect(rowsIn(file)).to.deep.equal(clean));
  }

  it('keeps spaces inside quotes, and quotes inside a value', () => {
    expect(rowsIn('firstName,city\n" Ada ", " "\nBob, 27" Street\n')).to.deep.equal([
      { firstName: ' Ada ', city: ' ' },
      { firstName: 'Bob', city: '27" Street' },
    ]);
  });

  it('reads rows that only resemble a conflict marker or the header', () => {
    expect(rowsIn('firstName|city\n<<<<<<<<|=======\n|||||||\nAda|city\n')).to.deep.equal([
      { firstName: '<<<<<<<<', city: '=======' },
      { firstName: 'Ada', city: 'city' },
    ]);
  });

  it('finds the header below a title before the flow has any variable', () => {
    expect(rowsIn('Report\n\na;b\n1,5;2\n', {})).to.deep.equal([{ a: '1,5', b: '2' }]);
  });

  it('keeps the first row as the header where a value happens to be a variable name', () => {
    expect(rowsIn('field,value\ncity,Rome\nname,Ada\n')).to.have.length(2);
  });

  it('reads a single column, also one whose values hold commas', () => {
    expect(rowsIn('Cities\ncity\nRome, Italy\nOslo, Norway\n')).to.deep.equal([
      { city: 'Rome, Italy' },
      { city: 'Oslo, Norway' },
    ]);
  });

  it('knows a secret column by its name or its values, though the flow does not list it', () => {
    const text = 'user,Password,tokenName,db,site\nada,tulip,CI,postgres://ada:tulip@db.test,https://shop.test/?page=2';
    const { data, leftOut } = readCsv(new TextEncoder().encode(text), 'users.csv');
    expect(leftOut).to.deep.equal(['Password', 'db']);
    expect(data.rows).to.deep.equal([{ user: 'ada', tokenName: 'CI', site: 'https://shop.test/?page=2' }]);
  });

  it('leaves secrets out', () => {
    const { data, leftOut } = readCsv(utf8('city,PASSWORD\nRome,hunter2'), 'data.csv', {
      variables,
      secrets: ['password'],
    });
    expect([data.rows, leftOut]).to.deep.equal([[{ city: 'Rome' }], ['password']]);
  });

  const refusals: [string | Uint8Array, RegExp][] = [
    ['', /no rows/],
    ['firstName,city\n', /no rows/],
    ['firstName,city\nAda,"Rome\nBob,Oslo\n', /quote in row 2 is never closed/],
    ['firstName,city\nAda,Rome, Italy\n', /Row 2 has a value in column 3/],
    ['firstName,city\n\n"Ada" L,Rome\n', /quote in row 3 closes before its value ends/],
    ['firstName,city\r\n<<<<<<< HEAD\r\nAda,Rome\r\n=======\r\nAda,Oslo\r\n>>>>>>> b\r\n', /Line 2.*merge conflict/],
    ['firstName,city\nAda,Rome\n=======\nAda,Oslo\n', /Line 3.*merge conflict/],
    ['firstName,city\nAda,Rome\nfirstName,city\nBob,Oslo\n', /Row 3 repeats the header \(row 1\)/],
    ['firstName,city\nAda,Rome\n\n\ufeff"City",First name\nOslo,Bob\n', /Row 4 repeats the header/],
    ['```csv\nfirstName,city\nAda,Rome\n```\n', /Row 1 is a Markdown fence/],
    ['city,City\na,b', /Two columns are called "city"/],
    [Uint8Array.of(0x50, 0x4b, 3, 4, 0), /workbook/],
    [Uint8Array.of(0x61, 0x0a, 0xeb), /UTF-8/],
    [`city\n${'x\n'.repeat(MAX_CSV_ROWS + 1)}`, /more than 10000 rows/],
    [','.repeat(300).replaceAll(',', 'a,') + '\n1,2', /more than 200 columns/],
    [new Uint8Array(MAX_CSV_BYTES + 1), /larger than 5 MB/],
  ];
  for (const [file, cause] of refusals)
    it(`names the cause: ${cause.source}`, () => expect(() => rowsIn(file)).to.throw(cause));

  it('reads back any table that was written with quotes', () => {
    let seed = 7;
    const below = (limit: number) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
    const cell = () => `x${Array.from({ length: below(6) }, () => ',;"\n\t| é<'[below(9)]).join('')}`;
    for (let round = 0; round < 200; round++) {
      const rows = Array.from({ length: 1 + below(4) }, () => ({ firstName: cell(), city: cell() }));
      const delimiter = ',;\t'[below(3)];
      const lines = [variables, ...rows.map(Object.values)].map((cells) =>
        cells.map((text) => `"${text.replaceAll('"', '""')}"`).join(delimiter),
      );
      expect(rowsIn(lines.join('\r\n'))).to.deep.equal(rows);
    }
  });
});
