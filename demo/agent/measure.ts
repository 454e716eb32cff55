import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

export interface Layer {
  layer: string;
  files: number;
  lines: number;
}

async function measureLayer(source: string, layer: string): Promise<Layer> {
  const paths = (await readdir(join(source, layer), { recursive: true })).filter((path) => path.endsWith('.ts'));
  const texts = await Promise.all(paths.map((path) => readFile(join(source, layer, path), 'utf8')));
  const lines = texts.flatMap((text) => text.split('\n')).filter((line) => line.trim()).length;
  return { layer, files: paths.length, lines };
}

/** Counts the TypeScript files and their non-blank lines in each folder of the source, largest first. */
export async function measureSource(source: string): Promise<Layer[]> {
  const folders = (await readdir(source, { withFileTypes: true })).filter((entry) => entry.isDirectory());
  const layers = await Promise.all(folders.map(({ name }) => measureLayer(source, name)));
  return layers.sort((a, b) => b.lines - a.lines);
}
