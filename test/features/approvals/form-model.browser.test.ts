import { expect } from '@open-wc/testing';
import '../../../src/entries/eager/strings.js';
import { z } from 'zod';
import { translatorFor } from '../../../src/ui/strings/strings.js';
import { readForm } from '../../../src/features/approvals/form-model.js';

const errorsFor = (schema, to) => [
  ...readForm({ properties: { to: schema } }, { to }, { texts: new Map() }, translatorFor('en')).errors.values(),
];

describe('a form', () => {
  it('names a format in place of the pattern that spells it out', () => {
    for (const schema of [z.email(), z.email().nullable()].map((type) => z.toJSONSchema(type))) {
      for (const to of ['ana', 'ana@example']) expect(errorsFor(schema, to)).to.eql(['Enter an email address.']);
      expect(errorsFor(schema, 'ana@example.com')).to.eql([]);
    }
    expect(errorsFor(z.toJSONSchema(z.iso.date()), 'May')).to.eql(['Must be a valid date.']);
  });

  it('shows a pattern that asks for more than its format', () => {
    expect(errorsFor({ format: 'email', pattern: 'org$' }, 'ana@example.com')).to.eql(['Must match org$']);
  });

  it('does not pass a value that it could not check', () => {
    expect(errorsFor({ $ref: '#/properties/to' }, 'a')).to.eql(['The value could not be checked in time.']);
  });
});
