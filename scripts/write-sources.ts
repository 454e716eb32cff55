// Writes the two source files that are made from others. They are committed, so that src/ compiles as it is.
import { writeFileSync } from 'node:fs';
import { exportedPartsSource } from './parts.js';
import { tokenSheet } from './token-sheet.ts';

writeFileSync(new URL('../src/ui/styles/tokens.styles.ts', import.meta.url), tokenSheet());
writeFileSync(new URL('../src/ui/element/exported-parts.ts', import.meta.url), exportedPartsSource());
