// DOMPurify has some forty options and a system of hooks. A minifier cannot tell that we use ten options and no hook.
import { type ESTree, parseSync } from 'vite';
import { applyEdits, type Edit, isName, nodesIn } from './syntax-tree.ts';

/** The tables below were read from this version. Any other stays whole, until someone has checked them against it. */
const VERSION = '3.5.1';

/** For each option, what DOMPurify's variables and functions come to when it is not given. */
const DEFAULTS: Record<string, Record<string, string>> = {
  ALLOW_SELF_CLOSE_IN_ATTR: { ALLOW_SELF_CLOSE_IN_ATTR: 'true' },
  ALLOW_UNKNOWN_PROTOCOLS: { ALLOW_UNKNOWN_PROTOCOLS: 'false' },
  ALLOWED_URI_REGEXP: { 'isRegex()': 'false' },
  CUSTOM_ELEMENT_HANDLING: {
    // It is only ever asked beside a check of the name, which no name passes.
    '_isBasicCustomElement()': 'false',
    '_matchesNameCheck()': 'false',
  },
  FORCE_BODY: { FORCE_BODY: 'false' },
  IN_PLACE: { IN_PLACE: 'false', IN_PLACE_VISITED: 'null', IN_PLACE_RETURNS: 'null' },
  KEEP_CONTENT: { KEEP_CONTENT: 'true' },
  NAMESPACE: { NAMESPACE: 'HTML_NAMESPACE' },
  PARSER_MEDIA_TYPE: { PARSER_MEDIA_TYPE: 'DEFAULT_PARSER_MEDIA_TYPE' },
  RETURN_TRUSTED_TYPE: { RETURN_TRUSTED_TYPE: 'false' },
  SAFE_FOR_TEMPLATES: { SAFE_FOR_TEMPLATES: 'false' },
  SAFE_FOR_XML: { SAFE_FOR_XML: 'true' },
  SANITIZE_DOM: { SANITIZE_DOM: 'true' },
  SANITIZE_NAMED_PROPS: { SANITIZE_NAMED_PROPS: 'false' },
  // Only a caller's own policy could call back.
  TRUSTED_TYPES_POLICY: { '_assertNotInTrustedTypesPolicy()': 'void 0' },
  addHook: { '_executeHooks()': 'void 0', '_forkSharedAllowlist()': '$1' },
  setConfig: { SET_CONFIG: 'false' },
};

/** Calls that only make a value, so that they can go with the last use of it. */
const PURE_CALL = /^(addToSet\(\{\}|(seal|freeze|unapply|unconstruct|lookupGetter|_createHooksMap)\()/;

/** DOMPurify as it runs for callers whose source has only these words. No line moves, so source maps hold. */
export function withDefaults(code: string, words: Set<string>): string {
  if (!code.includes(`DOMPurify.version = "${VERSION}"`)) return code;
  const values = new Map(
    Object.entries(DEFAULTS).flatMap(([option, names]) => (words.has(option) ? [] : Object.entries(names))),
  );
  const textOf = ({ start, end }: ESTree.Span): string => code.slice(start, end);
  /** Whether the node starts with this pattern, around a name that no caller has. */
  const isUnused = (node: ESTree.Node, pattern: RegExp): boolean => {
    const name = pattern.exec(textOf(node))?.[1];
    return name !== undefined && !words.has(name);
  };

  const valueOf = (node: ESTree.Node, parent?: ESTree.Node): string | undefined => {
    if (node.type === 'MemberExpression') return isUnused(node, /^cfg\.(\w+)$/) ? 'void 0' : undefined;
    if (node.type === 'AssignmentExpression') {
      const isMethod = isUnused(node, /^DOMPurify\.(\w+) = function/);
      return isMethod ? 'void 0' : values.get(textOf(node.left));
    }
    if (node.type === 'CallExpression') {
      const given = node.arguments.map(textOf);
      if (isUnused(node, /^objectHasOwnProperty\((?:cfg|customElementHandling), "(\w+)"/)) return 'false';
      if (isUnused(node, /^_resolve\w+Option\(cfg, "(\w+)"/)) return given[2];
      return values.get(`${textOf(node.callee)}()`)?.replace('$1', given[1] ?? '');
    }
    const isDeclared = parent?.type === 'VariableDeclarator' && parent.id === node;
    return isName([node, parent]) && !isDeclared ? values.get(textOf(node)) : undefined;
  };

  const edits: Edit[] = [];
  const replaced = new Set<ESTree.Node | undefined>();
  // A node comes after its parent.
  for (const [node, parent] of nodesIn(parseSync('purify.js', code).program)) {
    const value = replaced.has(parent) ? undefined : valueOf(node, parent);
    if (value || replaced.has(parent)) replaced.add(node);
    if (value) edits.push([node, `(${value})${textOf(node).replace(/.+/g, '')}`]);
    else if (!replaced.has(node) && parent?.type === 'VariableDeclarator' && PURE_CALL.test(textOf(node)))
      edits.push([{ start: node.start, end: node.start }, '/* @__PURE__ */ ']);
  }
  return applyEdits(code, edits);
}
