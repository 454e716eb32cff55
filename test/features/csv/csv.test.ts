import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { unfenced } from '../../../src/core/files/fences.js';
import { readTable, SizeError } from '../../../src/features/csv/read-table.js';
import { sortRows } from '../../../src/features/csv/sort-keys.js';

describe('reading CSV', () => {
  const clean = 'name,note\nAda,"a, ""b"""\nBo,"two\nlines"\n';
  const table = {
    caption: [],
    header: ['name', 'note'],
    rows: [
      ['Ada', 'a, "b"'],
      ['Bo', 'two\nlines'],
    ],
  };
  const split = (delimiter) => clean.replace(/^(\w+),/gm, `$1${delimiter}`);
  const FORMS = {
    commas: clean,
    semicolons: split(';'),
    tabs: split('\t'),
    'spaces after commas': split(', '),
    'a byte-order mark and CRLF': `\uFEFF${clean.replaceAll('\n', '\r\n')}`,
    'mixed line ends': clean.replace('\n', '\r'),
    "Excel's hint": `sep=;\n${split(';')}`,
    'empty rows': `\n${clean},\n\n`,
    'a Markdown fence, once the viewer has taken it off': unfenced(`\`\`\`csv\n${clean}\`\`\`\n`),
  };
  for (const [form, text] of Object.entries(FORMS)) it(`reads ${form}`, () => assert.deepEqual(readTable(text), table));

  it('takes a title for a caption, and decimal commas for no delimiter', () => {
    assert.deepEqual(readTable('Prices, May\n\na;b\n1,5;2,5\n3,5;4\n'), {
      caption: ['Prices, May'],
      header: ['a', 'b'],
      rows: [
        ['1,5', '2,5'],
        ['3,5', '4'],
      ],
    });
  });

  it('keeps one column, and cells beyond the header', () => {
    assert.deepEqual(readTable('a\nb\nc').rows, [['b'], ['c']]);
    assert.deepEqual(readTable('a,b\n1,2,3').header, ['a', 'b', '']);
  });

  it('names the line of a quote that is not closed', () => {
    assert.throws(() => readTable('a,b\n1,2\n3,"x\n4,5'), { line: 3 });
  });
});

describe('sorting a column', () => {
  const ORDERS = [
    ['-20.25', '9', '1,040', '1.2e4', '#DIV/0!'],
    ['(30)', '−5 €', '2,5 €', '1.040,00 €', ''],
    ['900 g', '1.25 kg (est.)', '1.5 kg（约）', '10 kg'],
    ['0.25', '0.5', '1.125'],
    ['31/12/2023', '02/01/2024', '01/02/2024'],
    ['12/31/2023', '01/02/2024', '02/01/2024'],
    ['5 Dec 2023', '1 Feb 2024', '2 Apr 2024'],
    ['item 2', 'Item 10', 'n/a'],
    ...`80 ms; 1,200 ms | 1.25 kg; 1.5 kg | 1,25 kg; 1,5 kg; 1.200 kg | -12 °C; −5 °C; 0 °C; +3 °C | -3.5%; -1%; +0.5%
      0; 900 B; 15 KB; 1.5 MiB; 2 GB; 1 TB | 512K; 20M; 1.5G | 900 Ko; 1,5 Mo; 2 Go | 900 КБ; 2 МБ | 900 kB/s; 2 MB/s
      800 µs; 950 ms; 1.2 s; 2 min; 1 h 5 min; 1.5 hours; 2 days | 45s; 2m 5s; 10m; 1h | 30秒; 5分钟; 1小时5分钟; 2天
      500 mg; 250 g; 1 lb; 1.2 kg | 5 mm; 80 cm; 2 m; 1 km | 5'9"; 5'11"; 6'0" | 330 ml; 1.5 L | 900 Wh; 2 kWh; 1 MWh
      800 MHz; 2.4 GHz | 900 kbps; 10 Mbps; 1 Gbps | $950; $12k; $1.2M; $3B | 800元; 1.5万元; 2亿元 | 900 users; 1.2M users
      1 item; 20 items; 1,200 items | -R$ 5; R$ 80; R$ 1.200,50 | USD 80; USD 1,200 | 80 CHF; 1'200 CHF | <1 ms; ~5 ms; >100 ms
      ٩; ٨٠; ١٬٢٠٠ | 80 km; 1 200 km | 12:05 AM; 9:30 AM; 12:00 PM; 1:15 PM; 11 PM | 9am; 10:30 a.m.; 1 p. m. | 9:30; 13:15
      上午9:30; 中午12:10; 下午1:15; 晚上8点 | 午前9:30; 午後1:15 | 오전 9:30; 오후 1:15 | 9:30 ص; 1:15 م | 4:05; 59:30; 1:02:03
      09:30:15; 10:45 | 1:05.25; 1:05.5 | -08:00; -03:30; +05:30 | 2024-01-02 9:30 AM; 2024-01-02 1:15 PM; 2024-01-03 8:00 AM
      1/13/2024 9:30 AM; 1/13/2024 1:15 PM | Feb 1, 2024 9:30 AM; Feb 1, 2024 1:15 PM; Apr 1, 2024 8:00 AM
      1A; 1B; 2A; 10A | 1.2.3; 1.9.0; 1.10.0 | v1.9; v1.10 | 5 Oak Rd; 10 Elm St; 221B Baker Street | 1-5; 6-10; 11-20 | 1st; 2nd; 10th`
      .split(/ \| |\n +/)
      .map((order) => order.split('; ')),
  ];
  const sort = (cells, isDescending) =>
    sortRows(
      cells.map((cell) => [cell]),
      0,
      isDescending,
      'en',
    ).flat();
  for (const order of ORDERS) it(order.join(' < '), () => assert.deepEqual(sort(order.toReversed(), false), order));

  it('keeps empty cells last when descending', () => assert.deepEqual(sort(['', '1', '2'], true), ['2', '1', '']));

  it("reads 1.200 by the reader's language where the table gives no hint", () => {
    const first = (locale) => sortRows([['1.200 ms'], ['80 ms']], 0, false, locale)[0][0];
    assert.deepEqual([first('de'), first('en')], ['80 ms', '1.200 ms']);
  });

  it("reads 1.040 by the table's other numbers", () => {
    const first = (other) =>
      sortRows(
        [
          ['1.040', other],
          ['962', other],
        ],
        0,
        false,
        'en',
      )[0][0];
    assert.deepEqual([first('2,5'), first('2.5')], ['962', '1.040']);
  });
});

describe('the size of a table', () => {
  const grid = (rows, columns, cell = '1', delimiter = ',') =>
    `${Array(columns).fill(cell).join(delimiter)}\n`.repeat(rows + 1);

  it('may reach the limits, and quoted delimiters do not count', () => {
    assert.equal(readTable(grid(1, 5000, '"a,b"')).header.length, 5000);
    assert.equal(readTable(grid(250_000, 1)).rows.length, 250_000);
  });

  it('does not count empty lines as rows', () => {
    for (const end of ['\r\r\n', '\n \n\n'])
      assert.equal(readTable(`a,b${`${end}1,x`.repeat(130_000)}`).rows.length, 130_000);
  });

  it('is refused past them, however it is written', () => {
    const wide = [grid(0, 100_000), grid(0, 5001, '"a"', '\t'), `x",${grid(0, 100_000, '"a" ')}`];
    for (const text of [...wide, grid(250_001, 1), grid(1000, 2500)]) assert.throws(() => readTable(text), SizeError);
  });
});
