// Writes the source files that are made from others. They are committed, so that src/ compiles as it is.
import { writeFileSync } from 'node:fs';
import { exportedPartsFiles } from './parts.js';
import { tokenSheet } from './token-sheet.ts';

writeFileSync(new URL('../src/ui/styles/tokens.styles.ts', import.meta.url), tokenSheet());
for (const [path, source] of exportedPartsFiles()) writeFileSync(new URL(`../${path}`, import.meta.url), source);
