// Makes docs/reference.md from the manifest.
import { forwardedBy } from './parts.js';

interface Entry {
  name: string;
  description?: string;
  kind?: string;
  attribute?: string;
  default?: string;
  readonly?: boolean;
  optional?: boolean;
  type?: { text: string };
  parameters?: Entry[];
  inheritedFrom?: { name: string };
}

type Section = 'members' | 'events' | 'slots' | 'cssParts' | 'cssProperties';
type Declaration = { name: string; tagName?: string; description: string } & Partial<Record<Section, Entry[]>>;

export interface Manifest {
  modules: { declarations: Declaration[] }[];
}

const INTRODUCTION = `<!-- Written by "npm run manifest" from the elements' JSDoc. -->

# Reference

This page lists the properties, attributes, methods, events, slots and parts of each element, and the [tokens](#tokens).

\`\`\`js
chat.maxTokens = 500; // the same as the attribute max-tokens="500"
chat.addEventListener('agent-send', (event) => {
  if (event.detail.text.length > 2000) event.preventDefault();
});
\`\`\`

Every attribute is also a property, with its name in camel case. \`agent-chat\` has all that \`agent-session\` has, so
look there for most of its settings.

Events bubble and cross shadow roots. A cancelable event fires before the element acts, so call \`preventDefault()\` to
handle it yourself. Calling a method does not fire the cancelable event of the same action.`;

/** Each of these extends the one before it, so it lists only what it adds. */
const SESSIONS = ['agent-session', 'agent-chat', 'agent-launcher'];
const BASE_CLASSES = ['AgentElement', 'LinkedElement'];

const code = (text = ''): string => text && `\`${text}\``;
const names = (entries: Entry[]): string => entries.map(({ name }) => code(name)).join(', ');
const oneLine = (text = ''): string => text.replace(/\s+/g, ' ');
const without = (entries: Entry[] = [], others: { name: string }[] = []): Entry[] =>
  entries.filter(({ name }) => !others.some((other) => other.name === name));

function table(head: string[], rows: (string | undefined)[][]): string {
  const line = (cells: (string | undefined)[]): string =>
    `| ${cells.map((cell) => oneLine(cell).replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length ? [head, head.map(() => '---'), ...rows].map(line).join('\n') : '';
}

function typeOf({ type }: Entry): string {
  const text = (type?.text ?? '').replace(/readonly | \| undefined/g, '');
  // The description says more than a type that is computed from others.
  return /`|\['/.test(text) ? 'string' : text;
}

function meaningOf({ description, readonly, default: initial = '' }: Entry): string {
  const isWorthSaying = /^'.+'$/.test(initial);
  return [description, readonly && 'Read-only.', isWorthSaying && `Default: ${code(initial.slice(1, -1))}.`]
    .filter(Boolean)
    .join(' ');
}

function memberTables(members: Entry[]): string[] {
  const sorted = members.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const fields = sorted.filter(({ kind }) => kind === 'field');
  const signatureOf = ({ name, parameters = [] }: Entry): string =>
    `${name}(${parameters.map((parameter) => parameter.name + (parameter.optional ? '?' : '')).join(', ')})`;
  return [
    table(
      ['Attribute', 'Type', 'Meaning'],
      fields.flatMap((field) =>
        field.attribute ? [[code(field.attribute), code(typeOf(field)), meaningOf(field)]] : [],
      ),
    ),
    table(
      ['Property', 'Type', 'Meaning'],
      fields.flatMap((field) => (field.attribute ? [] : [[code(field.name), code(typeOf(field)), meaningOf(field)]])),
    ),
    table(
      ['Method', 'Meaning'],
      without(sorted, fields).map((method) => [code(signatureOf(method)), method.description]),
    ),
  ];
}

function detailOf({ type }: Entry): string {
  const detail = /^CustomEvent<(.*)>$/.exec(type?.text ?? '')?.[1] ?? 'null';
  return detail === 'null' ? '' : code(detail.replace(/: [^;}]+?(?=;| })/g, '').replaceAll(';', ','));
}

/** `described` has the events that have a row further up the page. */
function elementSection(element: Declaration, parent: Declaration | undefined, described: Entry[]): string[] {
  const { tagName = '', description } = element;
  const own = (section: Section): Entry[] => without(element[section], parent?.[section]);
  const members = own('members').filter(({ inheritedFrom }) => !BASE_CLASSES.includes(inheritedFrom?.name ?? ''));
  const events = without(own('events'), described);
  const repeated = without(own('events'), events);
  const parts = without(own('cssParts'), forwardedBy(tagName));
  described.push(...events);
  return [
    `## ${tagName}`,
    oneLine(description),
    ...memberTables(members),
    table(
      ['Event', '`detail`', 'Meaning'],
      events.map((event) => [code(event.name), detailOf(event), event.description]),
    ),
    repeated.length ? `It fires ${names(repeated)}, as [\`agent-chat\`](#agent-chat) does.` : '',
    table(
      ['Slot', 'Meaning'],
      own('slots').map(({ name, description }) => [code(name) || 'Default', description]),
    ),
    parts.length ? `Parts: ${names(parts)}.` : '',
  ];
}

export function referencePage({ modules }: Manifest): string {
  const declarations = modules.flatMap((module) => module.declarations);
  const sessions = SESSIONS.flatMap((tag) => declarations.filter(({ tagName }) => tagName === tag));
  const views = declarations.filter((declaration) => declaration.tagName && !sessions.includes(declaration));
  const shared = declarations.find(({ name }) => name === 'LinkedElement')?.members ?? [];
  const described: Entry[] = [];
  const blocks = [
    INTRODUCTION,
    ...sessions.flatMap((element, index) => elementSection(element, sessions[index - 1], described)),
    '## Shared properties',
    'Every element below has these.',
    ...memberTables(shared),
    ...views.flatMap((element) => elementSection(element, undefined, described)),
    '## Tokens',
    '[Theming](theming.md) shows how to use these. `dist/tokens.css` has their defaults.',
    table(
      ['Token', 'Meaning'],
      (sessions.at(-1)?.cssProperties ?? []).map(({ name, description }) => [code(name), description]),
    ),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
