// Finds every member that a user of the package can reach from its types.
import ts from 'typescript';

/** The services that the manual lets a page replace. The others are the library's own. */
const OFFERED_SERVICES = ['diff', 'highlight', 'math'];

const isOwnService = (node: ts.Node | undefined, name: string): boolean =>
  Boolean(node && ts.isInterfaceDeclaration(node.parent) && node.parent.name.text === 'Services') &&
  !OFFERED_SERVICES.includes(name);

const isHidden = (node: ts.Declaration): boolean =>
  Boolean(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private) ||
  ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal');

/** The names of the members of these modules' exports, and of every type that those lead to. */
export function publicMembers(
  checker: ts.TypeChecker,
  entries: ts.SourceFile[],
  isOurs: (node: ts.Node) => boolean,
): Set<string> {
  const names = new Set<string>();
  const types = new Set<ts.Type | undefined>();
  const add = (more: readonly (ts.Type | undefined)[] = []): void => more.forEach((type) => types.add(type));
  const typeOf = (symbol: ts.Symbol): ts.Type => checker.getTypeOfSymbol(symbol);

  for (const entry of entries) {
    const module = checker.getSymbolAtLocation(entry);
    for (const given of module ? checker.getExportsOfModule(module) : []) {
      const symbol = given.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(given) : given;
      add([typeOf(symbol), checker.getDeclaredTypeOfSymbol(symbol)]);
    }
  }
  // The set grows as it is walked.
  for (const type of types) {
    if (!type) continue;
    add(type.aliasTypeArguments);
    if (type.isUnionOrIntersection()) add(type.types);
    if (type.flags & ts.TypeFlags.Instantiable) add([checker.getBaseConstraintOfType(type)]);
    if (!(type.flags & ts.TypeFlags.Object)) continue;
    const { objectFlags } = type as ts.ObjectType;
    if (objectFlags & ts.ObjectFlags.Reference) add(checker.getTypeArguments(type as ts.TypeReference));
    // Another library's type leads to ours only through its arguments.
    if (type.symbol?.declarations?.some(isOurs) === false && !(objectFlags & ts.ObjectFlags.Mapped)) continue;
    for (const member of type.getProperties()) {
      const [node] = member.declarations ?? [];
      if (member.name.startsWith('#') || (node && (isHidden(node) || !isOurs(node)))) continue;
      names.add(member.name);
      if (!isOwnService(node, member.name)) add([typeOf(member)]);
    }
    for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()])
      add([...signature.parameters.map(typeOf), signature.getReturnType()]);
    add(checker.getIndexInfosOfType(type).map((index) => index.type));
  }
  return names;
}
