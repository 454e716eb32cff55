import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const HERE = fileURLToPath(new URL('requests.ts', import.meta.url)).replaceAll('\\', '/');

/** Checks each `{ label, type, value }` against a type of the SDKs here, and gives `[label, error]` for each misfit. */
export function typeErrors(cases, replacer?) {
  const source = cases.map(
    ({ type, value }, index) => `export const r${index}: ${type} = ${JSON.stringify(value, replacer)};`,
  );
  const options = { strict: true, noEmit: true, skipLibCheck: true, module: ts.ModuleKind.NodeNext, types: [] };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => (path === HERE ? source.join('\n') : ts.sys.readFile(path));
  const program = ts.createProgram([HERE], options, host);
  return program
    .getSemanticDiagnostics(program.getSourceFile(HERE))
    .map(({ file, start, messageText }) => [
      cases[file.text.slice(0, start).split('\n').length - 1].label,
      ts.flattenDiagnosticMessageText(messageText, ' '),
    ]);
}
