// A2A's artifacts as answers, documents, data and files. Whatever a task repeats of them shows only once.
import { type AgentEvent, toText, withoutUndefined } from '../../toolkit/core.js';
import { type Artifact, type Content, textOf } from './updates.js';
import { hashOf, type Shown } from './wire.js';

type Text = Content & { type: 'text' };

/** The event for a part that is not text. */
export const eventOf = (part: Exclude<Content, Text>, name = 'data', visible = true): AgentEvent =>
  part.type === 'file' ? withoutUndefined(part) : { name, ...part, visible };

/** Most agents put their answer in an artifact, under a name such as `result`. A document says that it is one. */
function isDocument({ name }: Artifact, { mediaType = 'text/plain', name: fileName }: Text): boolean {
  if (fileName || /\.[a-z]\w{0,7}$/i.test(name ?? '')) return true;
  return mediaType === 'text/markdown' ? name !== undefined : mediaType !== 'text/plain';
}

interface Chunk {
  append?: boolean;
  isLast?: boolean;
}

/**
 * An answer's text from the offset `from` on, with a blank line between its paragraphs. The parts of a new artifact are
 * paragraphs. A task also keeps each appended chunk as a part, so elsewhere only a new sentence with no space is one.
 */
function answerIn(parts: Content[], from: number, isNew: boolean): string {
  let [answer, previous, offset] = ['', '', 0];
  for (const part of parts) {
    if (part.type !== 'text' || !part.text) continue;
    const seam = previous.slice(-1) + part.text.charAt(0);
    if (offset >= from && (isNew ? /\S\S/ : /[.!?]\p{Lu}/u).test(seam)) answer += '\n\n';
    answer += part.text.slice(Math.max(from - offset, 0));
    offset += (previous = part.text).length;
  }
  return answer;
}

export class Artifacts {
  readonly #shown: Map<string, Shown>;
  /** The text of each document that this response began and has not finished. */
  readonly #drafts = new Map<string, string>();

  constructor(
    earlier: Shown[],
    private readonly answer: (text: string, partId: string) => AgentEvent[],
  ) {
    this.#shown = new Map(structuredClone(earlier).map((shown) => [shown.id, shown]));
  }

  get shown(): Shown[] {
    return [...this.#shown.values()].map(withoutUndefined);
  }

  /** Without a chunk, the artifact is as a task holds it: whole so far, and perhaps not finished. */
  *read(artifact: Artifact, chunk?: Chunk): Generator<AgentEvent> {
    const { id, name, parts } = artifact;
    const shown = this.#shown.get(id) ?? { id, length: 0, hash: hashOf(''), others: [] };
    this.#shown.set(id, shown);
    const first = parts.find((part) => part.type === 'text');
    if (first) yield* this.#readText(artifact, first, shown, chunk);
    const draft = this.#drafts.get(id);
    // The same content again tells the store that the document is complete.
    if (chunk?.isLast && this.#drafts.delete(id)) yield { type: 'artifact', artifact: { id, content: draft } };

    const known = new Set(chunk?.append ? [] : shown.others);
    for (const part of parts) {
      if (part.type === 'text') continue;
      const hash = hashOf(toText(part));
      if (known.has(hash)) continue;
      shown.others.push(hash);
      yield eventOf(part.type === 'file' ? { ...part, name: part.name ?? name } : part, name);
    }
  }

  *#readText(artifact: Artifact, first: Text, shown: Shown, chunk?: Chunk): Generator<AgentEvent> {
    const { id, name, parts } = artifact;
    const text = textOf(parts, '');
    const isRepeated = !chunk?.append && hashOf(text.slice(0, shown.length)) === shown.hash;
    // A finished document that is sent anew is a new version, even if it only grew.
    const isRevised = chunk && shown.form === 'document' && !this.#drafts.has(id) && text.length > shown.length;
    const goesOn = shown.form !== undefined && (chunk?.append || (isRepeated && !isRevised));
    const delta = goesOn && isRepeated ? text.slice(shown.length) : text;
    shown.length = (goesOn ? shown.length : 0) + delta.length;
    shown.hash = hashOf(delta, goesOn ? shown.hash : undefined);
    const isNew = !shown.form;
    shown.form ??= isDocument(artifact, first) ? 'document' : 'answer';

    if (shown.form === 'answer') {
      if (!goesOn && !isNew) yield { type: 'text-end', partId: id };
      yield* this.answer(answerIn(parts, text.length - delta.length, Boolean(chunk && !chunk.append && !goesOn)), id);
    } else if (goesOn) {
      const draft = this.#drafts.get(id);
      if (draft !== undefined) this.#drafts.set(id, draft + delta);
      if (delta) yield { type: 'artifact', artifact: { id, delta } };
    } else {
      this.#drafts.set(id, delta);
      // The SDKs call any text `text/plain`, so a file's name says more.
      const title = first.name ?? name;
      const mediaType = first.mediaType === 'text/plain' ? undefined : first.mediaType;
      yield { type: 'artifact', artifact: withoutUndefined({ id, title, mediaType, content: '', delta }) };
    }
  }
}
