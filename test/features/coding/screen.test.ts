import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { Screen } from '../../../src/features/coding/terminal/screen.js';

function screenOf(output) {
  const screen = new Screen();
  screen.update(output);
  return screen;
}
const stylesOf = (output) =>
  screenOf(output).rows.flatMap(({ spans }) => spans.map(({ style }) => JSON.parse(JSON.stringify(style))));

describe('a screen', () => {
  for (const [name, output, text] of [
    ['writes over a line after a carriage return', 'progress 10%\rdone\n', 'doneress 10%\n'],
    ['reads CRLF as a line end', 'a\r\nb\r\n', 'a\nb\n'],
    ['erases to the end', 'progress 10%\r\x1b[Kdone', 'done'],
    ['erases to the start', 'abcdef\b\b\b\x1b[1K', '    ef'],
    ['erases the line', 'wait\x1b[2K\x1b[1Gok', 'ok'],
    ['lets no escape hide an earlier line', 'a\n\x1b[1A\x1b[2K\x1b[2J\x1b[H\x1bcb', 'a\nb'],
    ['shows concealed text', '\x1b[8msecret', 'secret'],
    [
      'drops titles, the clipboard and modes',
      '\x1b]0;t\x07\x1b]52;c;eA==\x1b\\\x1b[?25l\x1b(B\x1bPq#0\x1b\\\x07\0a',
      'a',
    ],
    ['loses one line to an escape that never ends', 'a\x1b]0;lost\nb', 'a\nb'],
    ['keeps a long line whole', `${'x'.repeat(999)}😀${'y'.repeat(2500)}`, `${'x'.repeat(999)}😀${'y'.repeat(2500)}`],
  ])
    it(name, () => assert.equal(screenOf(output).text, text));

  it('reads colours, and gives every other one the nearest of sixteen', () => {
    assert.deepEqual(
      stylesOf(
        '\x1b[1;31ma\x1b[22;102mb\x1b[mc\x1b[38;5;46md\x1b[38;2;0;0;255;1me\x1b[0;38:2::255:255:0mf\x1b[0;38;2;250;0;0mg',
      ),
      [
        { bold: true, color: 1 },
        { bold: false, dim: false, color: 1, background: 10 },
        {},
        { color: 2 },
        { color: 4, bold: true },
        { color: 3 },
        { color: 1 },
      ],
    );
  });

  it('gives the same rows however the output is cut', () => {
    const piece = fc.constantFrom(
      'ab',
      '😀',
      '\n',
      '\r',
      '\b',
      '\x1b',
      '[',
      ']',
      '\x1b[31m',
      '\x1b[0m',
      '\x1b[K',
      '\x1b[2K',
      '\x1b]8;;http://a\x1b\\',
      '\x07',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), fc.integer({ min: 1, max: 5 }), (pieces, step) => {
        const output = pieces.join('');
        const screen = new Screen();
        for (let end = 0; end < output.length + step; end += step) screen.update(output.slice(0, end));
        assert.deepEqual(screen.rows, screenOf(output).rows);
      }),
      { numRuns: 1000 },
    );
  });

  it('does not read earlier lines again while the output grows', () => {
    const [screen, output] = [new Screen(), 'line\n'.repeat(5000)];
    screen.update(output);
    const [first] = screen.rows;
    screen.update(`${output}more\n`);
    assert.equal(screen.rows[0], first);
    assert.equal(screen.rows.length, 5002);
  });

  it('starts again when the output is replaced, also in its middle', () => {
    const [screen, edge] = [new Screen(), 'line\n'.repeat(500)];
    screen.update('one');
    screen.update('two');
    assert.equal(screen.text, 'two');
    screen.update(`${edge}a${edge}`);
    screen.update(`${edge}b${edge}`);
    assert.equal(screen.text, `${edge}b${edge}`);
  });
});
