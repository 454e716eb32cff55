import { writeFileSync } from 'node:fs';
import { tokenSheet } from './token-sheet.ts';

writeFileSync(new URL('../src/design/tokens.styles.ts', import.meta.url), tokenSheet());
