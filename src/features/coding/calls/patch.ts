// Reads unified patches and those of `apply_patch`. A line that is not understood becomes a note, so that an approval
// hides none. A parser that applies patches would drop such lines, or refuse the wrong counts that models write.
import { isChange, type Run } from '../compare.js';
import type { FileChange } from './file-change.js';

const TYPES: Record<string, Run['type']> = { '+': 'added', '-': 'removed', ' ': 'same' };
const ACTIONS: Record<string, FileChange['action']> = { Add: 'created', Delete: 'deleted' };
const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@(.*)$/s;
const NO_FILE = '/dev/null';

class PatchReader {
  readonly files: FileChange[] = [];
  /** The lines since the last file ended or began. */
  runs: Run[] = [];
  #before?: number;
  #after?: number;
  /** How many old and new lines the hunk has still to give. */
  #left = 0;
  #isInHunk = false;
  /** A line of git's has named the file, and its `---` and `+++` may follow. */
  #isAnnounced = false;

  open(file: Omit<FileChange, 'runs'>, isInHunk: boolean): void {
    if (this.#isAnnounced) this.files.pop();
    else if (this.files.length) this.runs = [];
    this.files.push({ ...file, runs: this.runs });
    this.#before = this.#after = file.action === 'created' ? 1 : undefined;
    this.#isInHunk = isInHunk;
    this.#isAnnounced = false;
  }

  /** Gives whether it has read the next line too. */
  readUnified(line: string, next = ''): boolean {
    const hunk = HUNK.exec(line);
    const git = /^diff --git a\/(.+) b\/(.+)$/.exec(line.length < 2000 ? line : '');
    if (this.#left <= 0 && line.startsWith('--- ') && next.startsWith('+++ ')) {
      this.open(fileBetween(line.slice(4), next.slice(4)), false);
      return true;
    }
    if (git) {
      this.#isAnnounced = false;
      this.open(fileBetween(`a/${git[1]}`, `b/${git[2]}`), false);
      [this.#isAnnounced, this.#left] = [true, 0];
    } else if (hunk) {
      const [, before, oldCount = 1, after, newCount = 1, heading] = hunk;
      if (this.#isInHunk || heading) this.#add('note', line);
      [this.#before, this.#after, this.#left] = [Number(before), Number(after), Number(oldCount) + Number(newCount)];
      [this.#isInHunk, this.#isAnnounced] = [true, false];
    } else if (
      !/^(index [\da-f]+\.\.[\da-f]+( \d+)?|={20,})$/.test(line) &&
      !(line.startsWith('Index: ') && /^={20,}$/.test(next))
    ) {
      this.#readLine(line);
    }
    return false;
  }

  readEnveloped(line: string): void {
    const [, verb = '', path] = /^\*\*\* (Add|Update|Delete) File: (.+)$/.exec(line) ?? [];
    const [file, movedTo] = [this.files.at(-1), /^\*\*\* Move to: (.+)$/.exec(line)?.[1]];
    if (path) this.open({ path, action: ACTIONS[verb] }, true);
    else if (movedTo && file && !file.movedTo) file.movedTo = movedTo;
    else if (!/^\*\*\* (Begin|End) Patch$/.test(line)) this.#readLine(line);
  }

  #readLine(line: string): void {
    const type = this.#isInHunk ? TYPES[line[0] ?? ' '] : undefined;
    this.#isInHunk ||= line.startsWith('@@');
    if (type) this.#add(type, line.slice(1));
    else if (line !== '@@' || this.runs.length) this.#add('note', line);
  }

  #add(type: Run['type'], line: string): void {
    const last = this.runs.at(-1);
    if (last?.type === type) last.lines.push(line);
    else this.runs.push({ type, lines: [line], ...(type !== 'note' && { before: this.#before, after: this.#after }) });
    if (type === 'note') return;
    this.#left -= type === 'same' ? 2 : 1;
    if (type !== 'added' && this.#before !== undefined) this.#before++;
    if (type !== 'removed' && this.#after !== undefined) this.#after++;
  }
}

function fileBetween(...heads: [older: string, newer: string]): Omit<FileChange, 'runs'> {
  const paths = heads.map((head) => head.replace(/\t.*/s, ''));
  const isGit = paths.every((path, index) => path === NO_FILE || path.startsWith(index ? 'b/' : 'a/'));
  const [older = '', newer = ''] = paths.map((path) => (isGit && path !== NO_FILE ? path.slice(2) : path));
  if (older === NO_FILE) return { path: newer, action: 'created' };
  if (newer === NO_FILE) return { path: older, action: 'deleted' };
  return { path: older, movedTo: newer === older ? undefined : newer };
}

/** The files that a patch changes. `file` is the one that it is about if it has only hunks and names none. */
export function readPatch(patch: string, file?: Omit<FileChange, 'runs'>): FileChange[] | undefined {
  const lines = patch.replace(/\r?\n$/, '').split(/(?<!\r)\n/.test(patch) ? '\n' : '\r\n');
  const reader = new PatchReader();
  const isEnveloped = /^\s*\*\*\* Begin Patch/.test(patch);
  const isBare = !isEnveloped && !/^(--- .*\r?\n\+\+\+ |diff --git a\/)/m.test(patch);
  if (isBare && !file) return undefined;
  // Some tools take an indented header for a header and some for a line of the file, so no diff can be trusted.
  if (isEnveloped && lines.some((line) => /^\s+\*\*\* \w+ (File|to):/.test(line))) return undefined;
  if (isBare && file) reader.open(file, !patch.startsWith('@@'));
  for (let at = 0; at < lines.length; at++) {
    if (isEnveloped) reader.readEnveloped(lines[at] ?? '');
    else if (reader.readUnified(lines[at] ?? '', lines[at + 1])) at++;
  }
  return reader.files.length && (!isBare || reader.runs.some(isChange)) ? reader.files : undefined;
}
