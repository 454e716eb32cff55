import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { editorFiles } from '../scripts/editor-data.ts';

const files = editorFiles();
const about = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const tags = readdirSync(new URL('../src/elements', import.meta.url)).filter((folder) => folder !== 'shared');
/** The file that package.json names. */
const read = (path) => JSON.parse(files[path.replace('./dist/', '')]);
const named = (entries, wanted) => entries.find(({ name }) => name === wanted);
const namesOf = (entries) => entries.map(({ name }) => name).sort();

describe('editor data', () => {
  it('gives VS Code the tags, their attributes and their values', () => {
    const data = read(about.contributes.html.customData[0]);
    assert.deepEqual(namesOf(data.tags), tags);
    const { attributes } = named(data.tags, 'agent-launcher');
    assert.deepEqual(namesOf(named(attributes, 'theme').values), ['auto', 'dark', 'light']);
    assert.ok(named(named(attributes, 'protocol').values, 'ai-sdk'));
    assert.ok(named(named(attributes, 'position').values, 'bottom-left'));
    assert.equal(named(attributes, 'open').valueSet, 'v');
  });

  it('gives VS Code the tokens and parts', () => {
    const { properties, pseudoElements } = read(about.contributes.css.customData[0]);
    assert.match(named(properties, '--agent-launcher-width').description.value, /400px/);
    assert.ok(named(properties, '--agent-radius') && named(pseudoElements, '::part(composer-field)'));
  });

  it('gives JetBrains editors the same', () => {
    const { html, css } = read(about['web-types']).contributions;
    assert.deepEqual(namesOf(html.elements), tags);
    const chat = named(html.elements, 'agent-chat');
    assert.ok(named(chat.attributes, 'src') && named(chat.slots, 'empty') && named(chat.css.parts, 'tool-head'));
    assert.ok(named(chat.js.properties, 'tools') && named(chat.js.events, 'agent-send'));
    assert.ok(named(css.properties, '--agent-color-accent').description);
  });
});
