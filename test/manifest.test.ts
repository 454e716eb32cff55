import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { exportedPartsFiles } from '../scripts/parts.js';
import { namesIn, sourceOf } from './support/element-source.ts';

const { modules } = JSON.parse(readFileSync(new URL('../custom-elements.json', import.meta.url), 'utf8'));
const tags = readdirSync(new URL('../src/elements', import.meta.url));
const elementOf = (tag) => modules.flatMap(({ declarations }) => declarations).find(({ tagName }) => tagName === tag);
const named = (entries, wanted) => entries.find(({ name }) => name === wanted);
const SECTIONS = ['attributes', 'members', 'events', 'slots', 'cssParts', 'cssProperties'];

function undocumented(element, source) {
  return ['cssParts', 'slots', 'events'].flatMap((section) =>
    source[section].filter((name) => !named(element[section] ?? [], name)).map((name) => `${section}: ${name}`),
  );
}

describe('the manifest', () => {
  for (const tag of tags) {
    it(`says which built module defines ${tag}`, () => {
      const { exports } = modules.find(({ path }) => path === `dist/lib/entries/elements/${tag}.js`);
      assert.equal(named(exports, tag).kind, 'custom-element-definition');
    });

    it(`describes each attribute, member, event, slot, part and CSS property of ${tag}`, () => {
      const element = elementOf(tag);
      const entries = [element, ...SECTIONS.flatMap((section) => element[section] ?? [])];
      const undescribed = entries.filter(({ description }) => !description).map(({ name }) => name);
      assert.deepEqual(undescribed, []);
    });

    it(`has every part, slot and event in the source of ${tag}`, () => {
      // A launcher inherits the code of the divider, but never draws it.
      const unused = tag === 'agent-launcher' ? ['cssParts: divider'] : [];
      assert.deepEqual(undocumented(elementOf(tag), sourceOf(tag)), unused);
    });

    it(`has the parts and events of the elements inside ${tag}`, () => {
      for (const { tag: inner, markup } of sourceOf(tag).nested) {
        assert.match(markup, /exportparts=/);
        // The inspector keeps a replay's events inside.
        const events = tag === 'agent-inspector' ? [] : (elementOf(inner).events ?? []).map(({ name }) => name);
        assert.deepEqual(undocumented(elementOf(tag), { ...namesIn(''), events }), []);
      }
    });

    it(`gives no two parts of ${tag} the same name`, () => {
      const names = (elementOf(tag).cssParts ?? []).map(({ name }) => name);
      assert.deepEqual(
        names.filter((name, index) => names.indexOf(name) !== index),
        [],
      );
    });
  }

  it('is found wanting when the source has more', () => {
    const source = namesIn(
      `html\`<b part="bubble new"><slot name="aside">\`; ask(this, on ? 'agent-stop' : 'agent-new', null);`,
    );
    assert.deepEqual(undocumented(elementOf('agent-chat'), source), [
      'cssParts: new',
      'slots: aside',
      'events: agent-new',
    ]);
    assert.ok(sourceOf('agent-launcher').cssParts.includes('divider'));
  });

  it('has the parts that are forwarded; if not, run `npm run manifest`', () => {
    for (const [path, source] of exportedPartsFiles()) assert.equal(readFileSync(path, 'utf8'), source);
  });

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
