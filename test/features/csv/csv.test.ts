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
    ['0.25', '0.5', '1.125'],
    ['31/12/2023', '02/01/2024', '01/02/2024'],
    ['12/31/2023', '01/02/2024', '02/01/2024'],
    ['5 Dec 2023', '1 Feb 2024', '2 Apr 2024'],
    ['item 2', 'Item 10', 'n/a'],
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
