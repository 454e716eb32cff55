import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';

const { modules } = JSON.parse(readFileSync(new URL('../custom-elements.json', import.meta.url), 'utf8'));
const tags = readdirSync(new URL('../src/elements', import.meta.url)).filter((folder) => folder !== 'shared');
const elementOf = (tag) => modules.flatMap(({ declarations }) => declarations).find(({ tagName }) => tagName === tag);
const named = (entries, wanted) => entries.find(({ name }) => name === wanted);

describe('the manifest', () => {
  for (const tag of tags) {
    it(`says which built module defines ${tag}`, () => {
      const { exports } = modules.find(({ path }) => path === `dist/lib/elements/${tag}/define.js`);
      assert.equal(named(exports, tag).kind, 'custom-element-definition');
    });

    it(`describes each attribute, member and event of ${tag}`, () => {
      const element = elementOf(tag);
      const entries = [element, ...element.attributes, ...element.members, ...(element.events ?? [])];
      const undescribed = entries.filter(({ description }) => !description).map(({ name }) => name);
      assert.deepEqual(undescribed, []);
    });
  }

  it('includes what an element inherits', () => {
    const { attributes, members, events } = elementOf('agent-chat');
    assert.ok(named(attributes, 'src') && named(members, 'send') && named(events, 'agent-run-end'));
  });

  it('leaves out what a page cannot use', () => {
    const names = tags.flatMap((tag) => elementOf(tag).members.map(({ name }) => name));
    const hidden = names.filter((name) => /^(#.*|render|styles|session|viewState|answered|.*Callback)$/.test(name));
    assert.deepEqual(hidden, []);
  });

  it('gives the default of a token', () => {
    const { cssProperties } = elementOf('agent-chat');
    assert.equal(named(cssProperties, '--agent-font-size').default, 'max(1rem, 16px)');
  });
});
