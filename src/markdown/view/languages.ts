import { decodeEntities } from '../inline/entities.js';

const EXTENSIONS = new Map(
  Object.entries({
    bash: 'sh',
    'c#': 'cs',
    'c++': 'cpp',
    console: 'txt',
    csharp: 'cs',
    golang: 'go',
    haskell: 'hs',
    javascript: 'js',
    julia: 'jl',
    kotlin: 'kt',
    latex: 'tex',
    markdown: 'md',
    mermaid: 'mmd',
    perl: 'pl',
    plain: 'txt',
    powershell: 'ps1',
    python: 'py',
    ruby: 'rb',
    rust: 'rs',
    shell: 'sh',
    text: 'txt',
    typescript: 'ts',
  }),
);

/** The language in the first word of a fence, as in `ts`, `js:app.js`, `c{1,3}` or `{r}`. */
export function languageIn(word: string): string {
  const plain = decodeEntities(word.slice(0, 100).replace(/\\(?=\W)/g, ''));
  return /^\{?\.?([^:,{}]*)/.exec(plain)?.[1] ?? '';
}

export function extensionFor(language: string): string {
  return EXTENSIONS.get(language) ?? (/^[a-z\d]{1,7}$/.test(language) ? language : 'txt');
}
