// Packs the built package, and has publint and Are The Types Wrong look at the tarball.
import { execSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** @type {(kind: string) => string[]} The checker cannot expand a pattern in `exports`. */
const entriesOf = (kind) => readdirSync(`src/entries/${kind}`).map((name) => `./${kind}/${name.replace('.ts', '')}`);

const folder = mkdtempSync(join(tmpdir(), 'package-'));
try {
  execSync(`npm pack --ignore-scripts --silent --pack-destination "${folder}"`);
  const tarball = join(folder, readdirSync(folder).join());
  execSync(`publint run "${tarball}" --strict`, { stdio: 'inherit' });
  const entries = [...entriesOf('elements'), ...entriesOf('extras')].join(' ');
  // The package is ES modules only, and the one rule left out says no more than that.
  const options = '--format table-flipped --no-definitely-typed --ignore-rules cjs-resolves-to-esm';
  execSync(`attw "${tarball}" ${options} --include-entrypoints ${entries}`, {
    stdio: 'inherit',
  });
} catch {
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
