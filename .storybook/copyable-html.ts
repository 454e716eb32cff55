import type { StoryContext } from '@storybook/web-components-vite';
import { render } from 'lit';
import { calls, indent, toCode } from '../stories/support/copy.js';
import { attributeOf } from './api-tables.js';
import { directionOf } from './host-page.js';

const LIBRARY = './agent-ui-elements.js';
const LONGEST_ATTRIBUTE = 60;

/** Turns the properties that a story binds into attributes where it can. Gives the statements that set the others. */
function statementsFor(element: Element): string[] {
  const statements: string[] = [];
  for (const [name, value] of Object.entries(element)) {
    const attribute = attributeOf(element.localName, name);
    // A story turns `persist` off only so that the catalogue remembers nothing.
    if (!value || name.startsWith('_') || name === 'persist') continue;
    // The stories' agents run in the page. A real one has an address.
    if (name === 'agent' || name === 'transport') element.setAttribute('src', '/api/chat');
    else if (attribute && typeof value === 'string' && value.length <= LONGEST_ATTRIBUTE && !value.includes('\n'))
      element.setAttribute(attribute, value);
    else statements.push(`${name} = ${toCode(value)};`);
  }
  const [method, argument] = calls.get(element) ?? [];
  return method ? [...statements, `${method}(${toCode(argument)});`] : statements;
}

function scriptFor(root: Element): string {
  const lines = [...root.querySelectorAll('*')].flatMap((element) => {
    const statements = statementsFor(element);
    const name = element.localName.split('-').at(-1);
    const found = `const ${name} = document.querySelector('${element.localName}');`;
    return statements.length ? [found, ...statements.map((statement) => `${name}.${statement}`)] : [];
  });
  if (lines.some((line) => line.includes('= replay('))) lines.unshift(`import { replay } from '${LIBRARY}';`, '');
  return lines.length ? `\n\n<script type="module">\n${indent(lines.join('\n'))}\n</script>` : '';
}

function markupOf(root: Element): string {
  const markup = root.innerHTML.replace(/<!--.*?-->|=""/g, '').trim();
  // Lines after the first have the indentation of the story's file.
  const margin = /\n( *).*$/.exec(markup)?.[1];
  return markup.replaceAll(`\n${margin}`, '\n');
}

/** The start of a page that looks as the toolbar says. */
function headOf({ globals, parameters }: StoryContext): string {
  const { theme, brand, density, language } = globals;
  const sheets = [brand, density].filter((name) => name !== 'none' && name !== 'regular');
  const layout = parameters.fillsPage ? 'display: grid; grid-template: 100dvh / 100%; margin: 0; ' : '';
  return [
    '<!doctype html>',
    `<html lang="${language}"${directionOf(globals) === 'rtl' ? ' dir="rtl"' : ''}>`,
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    ...(theme === 'light' ? [] : [`<meta name="color-scheme" content="${theme === 'dark' ? theme : 'light dark'}">`]),
    ...sheets.map((name) => `<link rel="stylesheet" href="./themes/${name}.css">`),
    `<style>body { ${layout}font-family: system-ui, sans-serif; }</style>`,
    `<script type="module" src="${LIBRARY}"></script>`,
  ].join('\n');
}

/**
 * A story as a page that works beside the built files. It shows the story's `copy` parameter, or else what it renders.
 * Storybook's own markup is passed over: it lacks the properties. A docs page calls this again with the result,
 * and redraws until that stays the same.
 */
export function copyableHtml(markup: string, context: StoryContext): string {
  const { args, parameters, originalStoryFn } = context;
  if (parameters.docs.source.code || !parameters.docs.codePanel) return parameters.docs.source.code ?? '';
  if (markup.startsWith('<!doctype')) return markup;
  // No element is defined in this document, so each has just the properties that the story binds.
  const inert = document.implementation.createHTMLDocument();
  const story: unknown =
    parameters.copy ?? Reflect.apply(originalStoryFn, undefined, [args, { ...context, isCopy: true }]);
  const root = inert.createElement('div');
  render(story, root, { creationScope: inert });
  const script = scriptFor(root);
  return `${headOf(context)}\n\n${markupOf(root)}${script}\n`;
}
