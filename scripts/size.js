import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const BUNDLE = 'dist/agent-ui-elements.js';
const BUDGET_BYTES = 210_000;

const bytes = gzipSync(readFileSync(BUNDLE), { level: 9 }).length;
console.log(`${BUNDLE}: ${(bytes / 1000).toFixed(1)} KB gzipped, of a budget of ${BUDGET_BYTES / 1000} KB`);
if (bytes > BUDGET_BYTES) process.exit(1);
