// Finds the names of members that nothing outside the library's own code can know. Any doubt leaves a name out.
import { resolve } from 'node:path';
import ts from 'typescript';
import { publicMembers } from './public-members.ts';

/** Other data may be stored or sent, and must keep its keys. Functions and the fields of classes never are. */
const IN_MEMORY =
  /\/src\/(markdown|ui|session|core\/\w+|client\/(run|connection)|elements\/(?!agent-launcher)[\w-]+|features\/(approvals|search|sources))\//;

const nameOf = (node: ts.Node): string | undefined => {
  const name = ts.isBindingElement(node) ? (node.propertyName ?? node.name) : (node as ts.NamedDeclaration).name;
  return name && ts.isIdentifier(name) ? name.text : undefined;
};

function nodesIn(file: ts.SourceFile): ts.Node[] {
  const nodes: ts.Node[] = [file];
  for (const node of nodes) node.forEachChild((child) => void nodes.push(child));
  return nodes;
}

const isClassMember = (node: ts.Node): boolean =>
  ts.isClassElement(node) || ts.isParameterPropertyDeclaration(node, node.parent);
const isInLiteral = (node: ts.Node): boolean => Boolean(node.parent) && ts.isObjectLiteralExpression(node.parent);

/** What a node names in a way that the compiler does not follow: a text, a binding in a template, or an attribute. */
function spelledOutIn(node: ts.Node): (string | undefined)[] {
  if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node))
    return [node.text, ...(node.text.match(/(?<=\.)\w+(?==)/g) ?? [])];
  return ts.isDecorator(node) ? [nameOf(node.parent)] : [];
}

/** The specifier of a module that a node takes as an object, whose members are then its exports. */
function wholeModuleIn(node: ts.Node): ts.Node[] {
  if (ts.isCallExpression(node)) return node.expression.kind === ts.SyntaxKind.ImportKeyword ? [...node.arguments] : [];
  if (ts.isNamespaceImport(node)) return [node.parent.parent.moduleSpecifier];
  return ts.isNamespaceExport(node) && node.parent.moduleSpecifier ? [node.parent.moduleSpecifier] : [];
}

/** The names, the most used first, and every name of a member, which no new name may be. */
export function internalMembers(program: ts.Program, root: string): { internal: string[]; taken: Set<string> } {
  const checker = program.getTypeChecker();
  const files = new Set(program.getSourceFiles().filter(({ fileName }) => resolve(fileName).startsWith(root)));
  const isOurs = (node: ts.Node): boolean => files.has(node.getSourceFile());
  const entries = [...files].filter(({ fileName }) => /\/entries\/[\w-]+\.ts$/.test(fileName));
  const kept = new Set<string | undefined>(publicMembers(checker, entries, isOurs));
  const nodes = [...files].flatMap(nodesIn);
  const exportsOf = (module?: ts.Symbol): ts.Symbol[] => (module ? checker.getExportsOfModule(module) : []);
  for (const name of nodes.flatMap(spelledOutIn)) kept.add(name);
  for (const specifier of nodes.flatMap(wholeModuleIn))
    for (const { name } of exportsOf(checker.getSymbolAtLocation(specifier))) kept.add(name);
  for (const file of program.getSourceFiles())
    if (!files.has(file))
      for (const node of nodesIn(file)) if (ts.isTypeElement(node) || ts.isClassElement(node)) kept.add(nameOf(node));

  /** Whether a type has the member, by a declaration other than this node. An index signature has none. */
  const declares = (type: ts.Type | undefined, name: string, node: ts.Node): boolean =>
    (type?.isUnion() ? type.types : type ? [type] : []).some((one) =>
      checker
        .getApparentType(one)
        .getProperty(name)
        ?.declarations?.some((other) => other !== node),
    );
  const reads = new Map<string, number>();
  const defined = new Set<string>();
  const taken = new Set<string>();
  for (const node of nodes) {
    const name = nameOf(node);
    const isPattern = ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken;
    const owner = ts.isPropertyAccessExpression(node) ? node.expression : isPattern ? node.parent : undefined;
    if (!name || !(owner || ts.isTypeElement(node) || isClassMember(node) || isInLiteral(node))) continue;
    taken.add(name);
    if (kept.has(name)) continue;
    let isSafe = true;
    if (owner) {
      reads.set(name, (reads.get(name) ?? 0) + 1);
      isSafe = declares(checker.getTypeAtLocation(owner), name, node);
    } else if (ts.isTypeElement(node)) {
      const isFunction = checker.getTypeAtLocation(node).getNonNullableType().getCallSignatures().length > 0;
      isSafe = isFunction || IN_MEMORY.test(node.getSourceFile().fileName);
    } else {
      defined.add(name);
      if (isInLiteral(node)) isSafe = declares(checker.getContextualType(node.parent as ts.Expression), name, node);
    }
    if (!isSafe) kept.add(name);
  }
  // One that we only read, or only define, is the other half of someone else's contract.
  const internal = [...reads].filter(([name]) => defined.has(name) && !kept.has(name));
  return { internal: internal.sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1)).map(([name]) => name), taken };
}
