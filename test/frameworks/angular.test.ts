import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { testExample } from './example.js';

describe('the Angular example', () => {
  const { checkWith } = testExample('angular', {
    packages: ['@angular/core', '@angular/build', 'typescript'],
    file: 'src/app.ts',
    mistakes: [
      ['maxTokens: 500', "maxTokens: 'many'", /'string' is not assignable to type 'number/],
      ['detail.status', 'detail.text', /'text' does not exist/],
    ],
  });

  it('cannot check a binding on the element itself, as the docs say', async () => {
    const { isOk, output } = await checkWith([['src="/api/agent"', `[maxTokens]="'many'" [maxTokns]="1"`]]);
    assert.ok(isOk, output);
  });
});
