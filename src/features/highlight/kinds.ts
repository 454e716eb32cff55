/** TextMate scopes by the colour that they get. The first match counts; an empty kind is the colour of plain text. */
const KINDS: [kind: string, scopes: RegExp][] = [
  ['comment', /^(comment|punctuation\.definition\.comment|meta\.diff\.(header|range)|markup\.quote)/],
  ['removed', /^(markup\.deleted)/],
  ['name', /^(support\.type\.property-name|entity\.name\.tag|markup\.(heading|underline\.link))/],
  ['string', /^(string(?!\.unquoted\.(argument|plain\.\w+\.key))|markup\.(inserted|inline\.raw))/],
  ['number', /^(constant|support\.constant|entity\.other\.attribute-name)/],
  ['keyword', /^(keyword\.operator\.(new|expression|word|logical\.python)|variable\.language|markup\.(bold|italic))/],
  ['', /^(keyword\.operator|meta\.(embedded|template\.expression|interpolation)|storage\.modifier\.(import|package))/],
  ['keyword', /^(keyword|storage)/],
  ['name', /^(entity\.(name|other\.inherited-class)|support\.(function|class|type)|meta\.function-call\.generic)/],
];

const known = new Map<string, string | undefined>();

/** The colour for a token's scopes, of which the innermost that has one decides. */
export function kindOf(scopes: string[]): string {
  for (let index = scopes.length - 1; index >= 0; index--) {
    const scope = scopes[index] ?? '';
    if (!known.has(scope)) known.set(scope, KINDS.find(([, pattern]) => pattern.test(scope))?.[0]);
    const kind = known.get(scope);
    if (kind !== undefined) return kind;
  }
  return '';
}
