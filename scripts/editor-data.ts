// Completion data for editors, made from the manifest.
import { readFileSync } from 'node:fs';
import { SIGNATURES } from '../src/protocols/signatures.ts';

interface Entry {
  name: string;
  description?: string;
  default?: string;
  kind?: string;
  readonly?: boolean;
  type?: { text: string };
}

type Section = 'attributes' | 'members' | 'events' | 'slots' | 'cssParts' | 'cssProperties';
type Element = { tagName: string; description: string } & Partial<Record<Section, Entry[]>>;

const readJson = (name: string): unknown => JSON.parse(readFileSync(new URL(`../${name}`, import.meta.url), 'utf8'));

/** The values of attributes whose types do not spell them out. */
const CHOICES: Record<string, string[]> = {
  protocol: Object.keys(SIGNATURES),
  credentials: ['omit', 'same-origin', 'include'],
  persist: ['local', 'session', 'off'],
  position: ['bottom', 'top'].flatMap((edge) => ['end', 'start', 'right', 'left'].map((side) => `${edge}-${side}`)),
};

const choicesOf = ({ name, type }: Entry): string[] =>
  CHOICES[name] ?? [...(type?.text ?? '').matchAll(/'([^']+)'/g)].map(([, choice = '']) => choice);

const isBoolean = ({ type }: Entry): boolean => /^boolean( \| undefined)?$/.test(type?.text ?? '');
const markdown = (value = ''): object => ({ kind: 'markdown', value });
const described = ({ name, description }: Entry): object => ({ name, description });

/** VS Code has no fields for these, so they are listed in the tag's description. */
function overview({ description, events, slots }: Element): string {
  const list = (title: string, entries: Entry[] = []): string[] =>
    entries.length
      ? [`\n**${title}**\n`, ...entries.map((one) => `- \`${one.name || '(default)'}\`: ${one.description}`)]
      : [];
  return [description, ...list('Events', events), ...list('Slots', slots)].join('\n');
}

function htmlData(elements: Element[]): object {
  const tags = elements.map((element) => ({
    name: element.tagName,
    description: markdown(overview(element)),
    attributes: (element.attributes ?? []).map((attribute) => ({
      name: attribute.name,
      description: markdown(attribute.description),
      // `v` is VS Code's name for an attribute that takes no value.
      ...(isBoolean(attribute) ? { valueSet: 'v' } : { values: choicesOf(attribute).map((name) => ({ name })) }),
    })),
  }));
  return { version: 1.1, tags };
}

function cssData(elements: Element[], properties: Entry[]): object {
  const parts = new Map<string, string[]>();
  for (const { tagName, cssParts = [] } of elements)
    for (const { name, description } of cssParts)
      parts.set(name, [...(parts.get(name) ?? []), `- \`${tagName}\`: ${description}`]);
  return {
    version: 1.1,
    properties: properties.map((one) => ({
      name: one.name,
      description: markdown(`${one.description} Default: \`${one.default}\`.`),
    })),
    pseudoElements: [...parts].map(([name, uses]) => ({
      name: `::part(${name})`,
      description: markdown(uses.join('\n')),
    })),
  };
}

function webTypes(elements: Element[], properties: Entry[]): object {
  const { name, version } = readJson('package.json') as { name: string; version: string };
  const describe = ({
    tagName,
    description,
    attributes = [],
    members = [],
    events,
    slots,
    cssParts,
  }: Element): object => ({
    name: tagName,
    description,
    attributes: attributes.map((attribute) => ({
      ...described(attribute),
      default: attribute.default,
      value: isBoolean(attribute)
        ? { kind: 'no-value', type: 'boolean' }
        : {
            type:
              choicesOf(attribute)
                .map((choice) => `'${choice}'`)
                .join(' | ') || 'string',
          },
    })),
    slots: slots?.map(described),
    js: {
      properties: members
        .filter(({ kind }) => kind === 'field')
        .map((member) => ({ ...described(member), type: member.type?.text, 'read-only': member.readonly })),
      events: events?.map(described),
    },
    css: { parts: cssParts?.map(described) },
  });
  return {
    $schema: 'https://json.schemastore.org/web-types',
    name,
    version,
    'js-types-syntax': 'typescript',
    'description-markup': 'markdown',
    contributions: { html: { elements: elements.map(describe) }, css: { properties: properties.map(described) } },
  };
}

/** The files, by their paths in dist/. */
export function editorFiles(): Record<string, string> {
  const { modules } = readJson('custom-elements.json') as { modules: { declarations: Element[] }[] };
  const elements = modules.flatMap(({ declarations }) => declarations).filter(({ tagName }) => tagName);
  const byName = new Map(elements.flatMap(({ cssProperties = [] }) => cssProperties).map((one) => [one.name, one]));
  const properties = [...byName.values()];
  return {
    'vscode.html-custom-data.json': JSON.stringify(htmlData(elements)),
    'vscode.css-custom-data.json': JSON.stringify(cssData(elements, properties)),
    'web-types.json': JSON.stringify(webTypes(elements, properties)),
  };
}
