import { readdir, readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';

export interface Section {
  /** The heading's anchor, as GitHub makes it. */
  id: string;
  heading: string;
  /** The Markdown, from the heading on. */
  text: string;
}

/** Each page's sections, by its path in the project. */
export type Manual = ReadonlyMap<string, Section[]>;

function sectionsOf(page: string): Section[] {
  // Fences are matched too, so that a comment in one is no heading.
  const starts = [...page.matchAll(/^(`{3,})[^]*?^\1|^#{1,3} (.+)/gm)].filter(([, fence]) => !fence);
  return starts.map(({ 2: title = '', index }, at) => {
    const heading = title.replaceAll('`', '').trim();
    const id = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    return { id, heading, text: page.slice(index, starts[at + 1]?.index) };
  });
}

export async function readManual(project: string): Promise<Manual> {
  const docs = (await readdir(join(project, 'docs'), { recursive: true })).filter((name) => name.endsWith('.md'));
  const paths = ['README.md', ...docs.map((name) => `docs/${name.replaceAll(sep, '/')}`)];
  const read = async (path: string): Promise<[string, Section[]]> => [
    path,
    sectionsOf(await readFile(join(project, path), 'utf8')),
  ];
  return new Map(await Promise.all(paths.map(read)));
}
