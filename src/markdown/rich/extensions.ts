const EXTENSIONS = new Map(
  Object.entries({
    bash: 'sh',
    'c#': 'cs',
    'c++': 'cpp',
    clojure: 'clj',
    console: 'txt',
    csharp: 'cs',
    elixir: 'ex',
    erlang: 'erl',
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

/** The file extension for a download of code in this language. */
export function extensionFor(language: string): string {
  return EXTENSIONS.get(language) ?? (/^[a-z\d]{1,7}$/.test(language) ? language : 'txt');
}
