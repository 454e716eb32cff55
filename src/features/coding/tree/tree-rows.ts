export interface TreeFile {
  id: string;
  path: string;
}

/** A file, or a folder, which has no `file`. A folder that holds only one other shares its row. */
export interface TreeRow<F extends TreeFile> {
  key: string;
  name: string;
  /** From 1, as are `position` among its `siblings`. */
  level: number;
  position: number;
  siblings: number;
  parent?: string;
  file?: F;
}

interface Folder<F> {
  folders: Map<string, Folder<F>>;
  files: [name: string, file: F][];
}

/** The rest of a deeper path is part of the file's name. */
const MAX_DEPTH = 32;

const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => a.localeCompare(b, 'en', { numeric: true });

/** The rows that show, folders first and by name. `closed` has the keys of the folders that are shut. */
export function treeRows<F extends TreeFile>(files: readonly F[], closed: ReadonlySet<string>): TreeRow<F>[] {
  const root: Folder<F> = { folders: new Map(), files: [] };
  for (const file of files) {
    const steps = file.path.split(/(?<=.)[/\\]+(?=.)/s);
    let folder = root;
    for (const step of steps.splice(0, Math.min(steps.length - 1, MAX_DEPTH))) {
      const inner = folder.folders.get(step) ?? { folders: new Map(), files: [] };
      folder.folders.set(step, inner);
      folder = inner;
    }
    folder.files.push([steps.join('/'), file]);
  }
  const rowsIn = ({ folders, files }: Folder<F>, level: number, parent?: string): TreeRow<F>[] => {
    const place = { level, parent, siblings: folders.size + files.length };
    const above = [...folders].sort(byName).flatMap(([first, outer], index) => {
      let [name, folder] = [first, outer];
      while (!folder.files.length && folder.folders.size === 1)
        for (const [step, inner] of folder.folders) [name, folder] = [`${name}/${step}`, inner];
      const key = `${parent ?? 'folder:'}${name}/`;
      return [{ ...place, key, name, position: index + 1 }, ...(closed.has(key) ? [] : rowsIn(folder, level + 1, key))];
    });
    const below = files.sort(byName).map(([name, file], index) => ({
      ...place,
      key: `file:${file.id}`,
      name,
      position: folders.size + index + 1,
      file,
    }));
    return [...above, ...below];
  };
  return rowsIn(root, 1);
}
