import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { tokenFiles } from '../scripts/token-files.ts';
import { tokenSheet } from '../scripts/token-sheet.ts';
import { TOKEN_NAMES } from '../src/ui/styles/tokens.ts';

const files = tokenFiles();

describe('the tokens', () => {
  it("are the ones in the elements' sheet; if not, run `npm run manifest`", () => {
    assert.equal(readFileSync(new URL('../src/ui/styles/tokens.styles.ts', import.meta.url), 'utf8'), tokenSheet());
  });

  it('are all in tokens.css and tokens.json', () => {
    const properties = TOKEN_NAMES.map((name) => `--agent-${name}`).sort();
    for (const name of ['tokens.css', 'tokens.json'])
      assert.deepEqual([...new Set(files[name].match(/--agent-[\w-]+/g))].sort(), properties);
    assert.match(files['tokens.css'], /--agent-color-bg: light-dark\(#ffffff, #18181b\);/);
  });

  it('have typed values in tokens.json', () => {
    const tokens = JSON.parse(files['tokens.json']);
    const px = (value) => ({ value, unit: 'px' });
    const typed = ({ $type, $value }) => [$type, $value];
    const srgb = (components, alpha, hex) => ({ colorSpace: 'srgb', components, alpha, hex });
    assert.deepEqual(typed(tokens.color.dark.accent), ['color', srgb([0.5412, 0.7059, 1], 1, '#8ab4ff')]);
    assert.deepEqual(typed(tokens['font-size']), ['dimension', px(16)]);
    assert.deepEqual(typed(tokens['font-family']), ['fontFamily', ['system-ui', 'sans-serif']]);
    assert.deepEqual(typed(tokens['line-height']), ['number', 1.625]);
    const color = srgb([0, 0, 0], 0.08, '#000000');
    assert.deepEqual(tokens.shadow.$value, { color, offsetX: px(0), offsetY: px(4), blur: px(16), spread: px(0) });
  });
});

describe('a shipped theme', () => {
  it('undoes the look of another, and leaves sizes to the density', () => {
    assert.match(files['themes/paper.css'], /\.agent-theme-paper \{[^}]*--agent-color-keyword: initial;/);
    const names = (theme) => files[`themes/${theme}.css`].match(/--agent-[\w-]+/g);
    for (const theme of ['paper', 'orchid', 'terminal'])
      assert.deepEqual(
        names(theme).filter((name) => names('compact').includes(name)),
        [],
      );
  });
});
