// Which parts each element has. Its own are the `@csspart` tags of its class, and the rest come from what it nests.
import { readFileSync } from 'node:fs';

/** What a nested element's parts are called from outside, and the constant that says so in `exportparts`. */
const FORWARDS = {
  TOOL_PARTS: { tag: 'tool-call-card', prefix: 'tool-' },
  TASK_PARTS: { tag: 'task-panel', prefix: 'task-' },
  STREAM_PARTS: { tag: 'agent-stream', prefix: '' },
  COMPOSER_PARTS: { tag: 'agent-composer', prefix: 'composer-' },
  PANEL_PARTS: { tag: 'artifact-viewer', prefix: 'panel-' },
  THREADS_PARTS: { tag: 'agent-thread-list', prefix: 'threads-' },
  PICKER_PARTS: { tag: 'agent-tool-picker', prefix: 'picker-' },
  SIDEBAR_PARTS: { tag: 'agent-sources', prefix: 'sidebar-' },
};

/** @type {(keyof typeof FORWARDS)[]} */
const IN_CHAT = ['STREAM_PARTS', 'COMPOSER_PARTS', 'PANEL_PARTS', 'THREADS_PARTS', 'PICKER_PARTS', 'SIDEBAR_PARTS'];

/** @type {Record<string, (keyof typeof FORWARDS)[]>} */
const NESTED = {
  'agent-chat': IN_CHAT,
  'agent-launcher': IN_CHAT,
  'agent-stream': ['TOOL_PARTS', 'TASK_PARTS'],
  'agent-inspector': ['STREAM_PARTS', 'PANEL_PARTS'],
  'tool-call-list': ['TOOL_PARTS'],
};

/** @typedef {{ name: string, description: string }} Part */

/** @param {string} tag @returns {Part[]} */
function partsOf(tag) {
  const source = readFileSync(new URL(`../src/elements/${tag}/${tag}.ts`, import.meta.url), 'utf8');
  const own = [...source.matchAll(/@csspart (\S+) - (.+)/g)].map(([, name = '', description = '']) => ({
    name,
    description,
  }));
  return [...own, ...forwardedBy(tag)];
}

/** These are nested only when they have something to show. */
const NEVER_EMPTY = ['task-panel', 'artifact-viewer'];

/** @param {string} tag @returns {Part[]} */
const offeredBy = (tag) => partsOf(tag).filter(({ name }) => name !== 'empty' || !NEVER_EMPTY.includes(tag));

/** @param {string} host @returns {Part[]} The parts of the elements inside it, by the names that it gives them. */
export function forwardedBy(host) {
  return (NESTED[host] ?? []).flatMap((constant) => {
    const { tag, prefix } = FORWARDS[constant];
    return offeredBy(tag).map(({ name, description }) => ({
      name: prefix + name,
      description: prefix ? `In \`${tag}\`: ${description}` : description,
    }));
  });
}

/** @returns {[path: string, source: string][]} The `exported-parts.ts` of each element that another one nests. */
export function exportedPartsFiles() {
  return Object.entries(FORWARDS).map(([constant, { tag, prefix }]) => {
    const names = offeredBy(tag).map(({ name }) => `'${name}'`);
    const mapping = prefix ? `.map((name) => \`\${name}:${prefix}\${name}\`)` : '';
    const source = `// Made from the element's \`@csspart\` tags by \`npm run manifest\`. Do not edit.

/** The \`exportparts\` of a nested \`${tag}\`. */
export const ${constant} = [
  ${names.join(',\n  ')},
]${mapping}.join();
`;
    return [`src/elements/${tag}/exported-parts.ts`, source];
  });
}
