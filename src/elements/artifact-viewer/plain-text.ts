import { Directive, directive } from 'lit/directive.js';

const CHUNK_LENGTH = 4000;

/** Where a full chunk ends: after a line, else after a word, else between two characters. */
function endOfChunk(text: string): number {
  const start = text.slice(0, CHUNK_LENGTH);
  return start.lastIndexOf('\n') + 1 || start.lastIndexOf(' ') + 1 || start.replace(/[\ud800-\udbff]$/, '').length;
}

class PlainText extends Directive {
  #element?: HTMLElement;
  #text = '';
  #open = new Text();

  render(text: string): HTMLElement {
    if (!this.#element || text.slice(0, this.#text.length) !== this.#text) {
      this.#element = Object.assign(document.createElement('pre'), { className: 'source' });
      this.#text = '';
      this.#addChunk();
    }
    const from = this.#text.length + Number(this.#text.endsWith('\r') && text[this.#text.length] === '\n');
    let rest = this.#open.data + text.slice(from).replace(/\r\n?/g, '\n');
    for (; rest.length > CHUNK_LENGTH; this.#addChunk()) {
      const end = endOfChunk(rest);
      this.#show(rest.slice(0, end));
      rest = rest.slice(end);
    }
    this.#show(rest);
    this.#text = text;
    return this.#element;
  }

  /** Changes only the chunk's end, so that a selection in it stays. */
  #show(text: string): void {
    const kept = Math.min(text.length, this.#open.length);
    if (text.length !== this.#open.length) this.#open.replaceData(kept, CHUNK_LENGTH, text.slice(kept));
  }

  #addChunk(): void {
    this.#element?.appendChild(document.createElement('span')).append((this.#open = new Text()));
  }
}

/** Wrapped text in chunks, so that more of it costs the layout of one chunk, however long its lines are. */
export const plainText = directive(PlainText);
