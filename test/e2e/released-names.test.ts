import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { publicNames } from '../support/public-names.js';

// A release adds to this file, and nothing is ever taken out of it.
const released = JSON.parse(readFileSync('test/fixtures/released-names.json', 'utf8'));

it('keeps every tag, attribute, member, event, slot, part, CSS property and export that was released', () => {
  const now = publicNames(Object.keys(released).filter((place) => place.startsWith('agent-ui-elements')));
  const lost = Object.entries(released).flatMap(([place, names]) =>
    names.flatMap((name) => (now[place]?.includes(name) ? [] : `${place}: ${name}`)),
  );
  assert.deepEqual(lost, []);
});
