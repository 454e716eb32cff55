import { describe } from 'node:test';
import { testExample } from './example.js';

describe('the Vue example', () => {
  testExample('vue', {
    packages: ['vue', 'vue-tsc', 'vite', 'typescript'],
    file: 'src/App.vue',
    mistakes: [
      [':maxTokens="500"', 'maxTokens="many"', /'string' is not assignable to type 'number/],
      [':maxTokens', ':maxTokns', /maxTokns/],
      ['detail.status', 'detail.text', /'text' does not exist/],
    ],
  });
});
