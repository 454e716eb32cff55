import type { StoryContext } from '@storybook/web-components-vite';
import { apiTables } from './api-tables.js';

const attributeOf = (property: string): string => property.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const holdsFunction = (value: unknown): boolean =>
  typeof value === 'function' || (value instanceof Object && Object.values(value).some(holdsFunction));

/** A story as HTML that works when pasted. Markup alone would lose the properties, so a script sets them. */
export function copyableHtml(markup: string, { component, args }: StoryContext): string {
  const tag = String(component);
  const api = apiTables(tag);
  const html = markup
    .replace(/ (?:heading|color)=""/g, '')
    .replaceAll('=""', '')
    // The stories' agents run in the page. A real one has an address.
    .replace(/<agent-(?:chat|session|launcher)\b(?![^>]* src=)/, '$& src="/api/chat"');
  const lines = Object.entries(args)
    .filter(([name, value]) => value && name in api && !holdsFunction(value))
    .filter(([name]) => !new RegExp(`<${tag}[^>]* ${attributeOf(name)}[ =>]`).test(html))
    .map(([name, value]) => `element.${name} = ${JSON.stringify(value, null, 2).replaceAll('</', '<\\/')};`);
  const library = '<script type="module" src="agent-ui-elements.js"></script>';
  if (!lines.length) return `${library}\n\n${html}`;
  const script = [`const element = document.querySelector('${tag}');`, ...lines].join('\n').replace(/^/gm, '  ');
  return `${library}\n\n${html}\n\n<script type="module">\n${script}\n</script>`;
}
