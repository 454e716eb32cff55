// Run after `tsc`. It gives the modules that bundlers take what the build of the script entries gives those.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { linkChartEngine } from './chart-engine.ts';
import { minifyStyles } from './minify-templates.ts';
import { smallMarked } from './shake-marked.ts';

function rewrite(file: string, change: (code: string) => string): void {
  const path = `dist/lib/${file}`;
  writeFileSync(path, change(readFileSync(path, 'utf8')));
}

for (const file of readdirSync('dist/lib', { recursive: true, encoding: 'utf8' })) {
  if (file.endsWith('.styles.js')) rewrite(file, minifyStyles);
  if (file.endsWith('chart-view.js')) rewrite(file, linkChartEngine);
}
const marked = await smallMarked();
rewrite('markdown/marked.js', (code) => code.replace(/^export .*$/m, () => marked));
