import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** The folders of `src/`. Each imports only from those before it. */
const LAYERS = ['core', 'protocols', 'transports', 'client', 'security', 'ui', 'markdown', 'entries'];

/** Earlier layers that a folder must not know either. */
const ALSO_HIDDEN = {
  transports: ['protocols'],
  security: ['protocols', 'transports', 'client'],
  ui: ['protocols', 'transports', 'client'],
  markdown: ['protocols', 'transports', 'client'],
};

/** @type {(files: string, hidden: string[]) => import('eslint').Linter.Config} */
const forbidImports = (files, hidden) => ({
  files: [files],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${hidden.join('|')})/`,
            message: 'This breaks the layer order in docs/architecture.md.',
          },
          { regex: 'unsafe-(html|svg|mathml)', message: 'Markup goes through src/security/sanitize.ts.' },
        ],
      },
    ],
  },
});

export default defineConfig(
  globalIgnores(['**/dist/', 'storybook-static/', '**/.cache/']),
  js.configs.recommended,
  tseslint.configs.strict,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['**/*.ts'],
    ignores: ['**/test/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['src/**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'insertAdjacentHTML'].map((property) => ({ property, message: 'Bind text, or build nodes.' })),
      ],
    },
  },
  LAYERS.slice(0, -1).map((layer, index) =>
    forbidImports(`src/${layer}/**`, [...LAYERS.slice(index + 1), ...(ALSO_HIDDEN[layer] ?? [])]),
  ),
  {
    files: ['src/{core,protocols,transports,client}/**'],
    rules: {
      'no-restricted-globals': ['error', 'window', 'document', 'location', 'customElements', 'requestAnimationFrame'],
    },
  },
  {
    // Chai asserts with property reads.
    files: ['test/**'],
    rules: { '@typescript-eslint/no-unused-expressions': 'off' },
  },
);
