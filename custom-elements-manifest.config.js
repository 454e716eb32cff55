import { readdirSync } from 'node:fs';
import { tsImport } from 'tsx/esm/api';
import { forwardedBy } from './scripts/parts.js';

const { TOKENS, propertyOf, toCss } = await tsImport('./src/ui/styles/tokens.ts', import.meta.url);

/** Static members, and callbacks that only the browser calls. */
const isPlumbing = (member) => member.static || /Callback$/.test(member.name);
const isPublic = (member) => (member.privacy ?? 'public') === 'public' && !member.name.startsWith('#');

const tokens = Object.entries(TOKENS).map(([name, { description, value }]) => ({
  name: propertyOf(name),
  description,
  default: toCss(value),
}));

/** Points every reference to a source file at the module that is built from it. */
function toBuiltPaths(key, value) {
  const isPath = (key === 'path' || key === 'module') && typeof value === 'string';
  return isPath ? value.replace(/^\/?src\/(.+)\.[jt]s$/, 'dist/lib/$1.js') : value;
}

/** The analyzer does not see through the guarded `define()`, so the registration is described here. */
function definitionModule(path, { name, tagName }) {
  const declaration = { name, module: path };
  return {
    kind: 'javascript-module',
    path: `src/entries/elements/${tagName}.ts`,
    declarations: [],
    exports: [
      { kind: 'js', name, declaration },
      { kind: 'custom-element-definition', name: tagName, declaration },
    ],
  };
}

/** Keeps what a host page can use, and adds what the analyzer cannot find. */
function publicApi() {
  return {
    name: 'public-api',
    packageLinkPhase({ customElementsManifest: manifest }) {
      const modules = manifest.modules.flatMap(({ path, declarations, exports, ...module }) => {
        const classes = declarations.filter(({ kind }) => kind === 'class');
        const elements = classes.filter(({ tagName }) => tagName);
        for (const declaration of classes) {
          declaration.members = declaration.members?.filter((member) => isPublic(member) && !isPlumbing(member));
        }
        for (const element of elements) {
          // A session observes `id`, but that attribute is HTML's own.
          element.attributes = element.attributes?.filter(({ name }) => name !== 'id');
          // Only a bare session has a default slot.
          element.slots = element.slots?.filter(({ name, inheritedFrom }) => name || !inheritedFrom);
          element.cssParts &&= [...element.cssParts, ...forwardedBy(element.tagName)];
          // A launcher's panel always covers the conversation.
          if (element.tagName === 'agent-launcher')
            element.cssParts = element.cssParts.filter(({ name }) => name !== 'divider');
          // A session draws nothing, so no token has an effect on it.
          if (element.tagName !== 'agent-session')
            element.cssProperties = [...(element.cssProperties ?? []), ...tokens];
        }
        return [
          { ...module, path, declarations: classes, exports },
          ...elements.map((element) => definitionModule(path, element)),
        ];
      });
      // The order in which files are found differs between machines.
      modules.sort((a, b) => (a.path < b.path ? -1 : 1));
      manifest.modules = JSON.parse(JSON.stringify(modules, toBuiltPaths));
    },
  };
}

export default {
  // An element's class is in the file named after its folder. The other two files are base classes.
  globs: [
    ...readdirSync('src/elements').map((tag) => `src/elements/${tag}/${tag}.ts`),
    'src/ui/element/agent-element.ts',
    'src/ui/element/linked-element.ts',
    'src/elements/agent-session/session-settings.ts',
  ],
  litelement: true,
  packagejson: false,
  plugins: [publicApi()],
};
