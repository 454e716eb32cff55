import type { ArgTypes } from '@storybook/web-components-vite';
import manifest from '../custom-elements.json' with { type: 'json' };

interface Entry {
  name: string;
  kind?: string;
  fieldName?: string;
  description?: string;
  default?: string;
  readonly?: boolean;
  type?: { text: string };
  parameters?: (Entry & { optional?: boolean })[];
  return?: { type?: { text: string } };
}

type Section = 'attributes' | 'members' | 'events' | 'slots' | 'cssParts' | 'cssProperties';
type Declaration = { tagName?: string } & Partial<Record<Section, Entry[]>>;

const declarations = manifest.modules.flatMap(({ declarations }): Declaration[] => declarations);

/** The attribute that sets a property of an element, if one does. */
export function attributeOf(tag: string, property: string): string | undefined {
  const element = declarations.find(({ tagName }) => tagName === tag);
  return element?.attributes?.find(({ fieldName }) => fieldName === property)?.name;
}

function typeOf({ kind, type, parameters = [], return: result, readonly }: Entry): string | undefined {
  if (kind !== 'method') return type && `${type.text.replace(/ \| undefined$/, '')}${readonly ? ' (read-only)' : ''}`;
  const list = parameters.map(({ name, optional, type }) => `${name}${optional ? '?' : ''}: ${type?.text}`);
  return `(${list.join(', ')}) => ${result?.type?.text ?? 'void'}`;
}

/** An element's API. Storybook's own reader drops methods and the default slot, and lets equal names collide. */
export function apiTables(tag: string): ArgTypes {
  const element = declarations.find(({ tagName }) => tagName === tag);
  const tables: Record<string, Entry[] | undefined> = {
    attributes: element?.attributes,
    properties: element?.members?.filter(({ kind }) => kind === 'field'),
    methods: element?.members?.filter(({ kind }) => kind === 'method'),
    events: element?.events,
    slots: element?.slots,
    parts: element?.cssParts,
    'CSS properties': element?.cssProperties,
  };
  const rows: ArgTypes = {};
  for (const [category, entries = []] of Object.entries(tables)) {
    for (const entry of entries) {
      // A story's args are properties, so those keep their bare names.
      rows[category === 'properties' ? entry.name : `${category} ${entry.name}`] = {
        name: entry.name || '(default)',
        description: entry.description,
        control: false,
        table: { category, type: { summary: typeOf(entry) }, defaultValue: { summary: entry.default } },
      };
    }
  }
  return rows;
}
