import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** The folders of `src/`. Each imports only from those before it. */
const LAYERS = [
  'core',
  'protocols',
  'transports',
  'client',
  'session',
  'security',
  'ui',
  'markdown',
  'toolkit',
  'elements',
  'features',
  'entries',
];

const WIRE = ['protocols', 'transports', 'client'];

/** Earlier layers that a folder must not know either. */
const ALSO_HIDDEN = {
  transports: ['protocols'],
  security: [...WIRE, 'session'],
  ui: WIRE,
  markdown: WIRE,
  elements: WIRE,
};

/** The elements that belong to a feature. The two may import each other. */
const ELEMENT_OF_FEATURE = {
  artifacts: 'artifact-viewer',
  history: 'agent-thread-list',
  import: 'agent-thread-list',
  inspector: 'agent-inspector',
  'page-tools': 'agent-tool-picker',
  sources: 'agent-sources',
  tasks: 'task-panel',
};

/** @type {(files: string, ...rules: [regex: string, message: string][]) => import('eslint').Linter.Config} */
const forbidImports = (files, ...rules) => ({
  files: [files],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [...rules, ['unsafe-(html|svg|mathml)', 'Markup goes through src/security/sanitize.ts.']].map(
          ([regex, message]) => ({ regex, message }),
        ),
      },
    ],
  },
});

/** @type {(hidden: string[]) => [string, string]} */
const layerRule = (hidden) => [
  `^(\\.\\./)+(${hidden.join('|')})/`,
  'This breaks the layer order in docs/architecture.md.',
];

/** @type {(tag?: string) => [string, string]} A feature's folder is flat, or has one folder more. */
const featureRule = (tag = '$^') => [
  `^\\.\\./(?!(\\.\\./)+(toolkit|elements/${tag})/|[\\w.-]+\\.js$)`,
  'A feature imports only its own folder, its own element and src/toolkit/.',
];

const featureElements = Object.values(ELEMENT_OF_FEATURE);

/** @type {(tag: string) => string} */
const featuresOf = (tag) =>
  Object.entries(ELEMENT_OF_FEATURE)
    .flatMap(([feature, element]) => (element === tag ? feature : []))
    .join('|');

const importRules = [
  forbidImports('src/**'),
  ...LAYERS.slice(0, -2).map((layer, index) =>
    forbidImports(
      `src/${layer}/**`,
      layerRule([...LAYERS.slice(index + 1), ...(ALSO_HIDDEN[layer] ?? []), ...featureElements]),
    ),
  ),
  forbidImports('src/elements/agent-session/**', layerRule(['transports', 'features', 'entries', ...featureElements])),
  forbidImports('src/features/**', featureRule()),
  ...Object.entries(ELEMENT_OF_FEATURE).flatMap(([feature, tag]) => [
    forbidImports(`src/features/${feature}/**`, featureRule(tag)),
    forbidImports(
      `src/elements/${tag}/**`,
      layerRule([...WIRE, `features/(?!(${featuresOf(tag)})/)[\\w-]+`, 'entries']),
    ),
  ]),
];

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
  importRules,
  {
    files: ['src/{core,protocols,transports,client,session}/**'],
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
