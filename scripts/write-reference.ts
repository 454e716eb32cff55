// Writes docs/reference.md from custom-elements.json.
import { readFileSync, writeFileSync } from 'node:fs';
import { type Manifest, referencePage } from './reference.ts';

const manifest = JSON.parse(readFileSync(new URL('../custom-elements.json', import.meta.url), 'utf8')) as Manifest;
writeFileSync(new URL('../docs/reference.md', import.meta.url), referencePage(manifest));
