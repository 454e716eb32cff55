import { describe } from 'node:test';
import { testExample } from './example.js';

describe('the Svelte example', () => {
  testExample('svelte', {
    packages: ['svelte', 'svelte-check', 'vite', 'typescript'],
    file: 'src/App.svelte',
    mistakes: [
      ['maxTokens={500}', 'maxTokens="many"', /'string' is not assignable to type 'number/],
      ['maxTokens', 'maxTokns', /maxTokns/],
      ['detail.status', 'detail.text', /'text' does not exist/],
    ],
  });
});
