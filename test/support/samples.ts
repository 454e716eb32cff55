import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

/** The code blocks of one language in a page of the manual, or in the section under one of its headings. */
export function samplesIn(page, language, heading?) {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8');
  const section = heading ? text.split(/^## /m).find((part) => part.startsWith(`${heading}\n`)) : text;
  assert.ok(section, `${page} has no section "${heading}"`);
  return Array.from(section.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, 'gm')), ([, code]) => code);
}
