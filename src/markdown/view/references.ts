import { getOrCreate } from '../../core/util/maps.js';
import type { Definition } from '../blocks/blocks.js';

export interface Referrer {
  redraw(): void;
}

interface Label {
  /** The definition that the referrers were drawn with. */
  definition: Definition | undefined;
  referrers: Set<Referrer>;
}

/** What a footnote's marker shows until its definition arrives, usually at the very end. */
function placeholderFor(label: string): Definition | undefined {
  if (/^\^\d+$/.test(label)) return { href: label.slice(1) };
  // Anything else is as likely a character class, such as `[^0-9]`.
  return /^\^\p{L}{2}[\p{L}\d_-]*$/u.test(label) ? { href: '*' } : undefined;
}

/** Tracks which views refer to each label, so that a late definition redraws only those. */
export class References {
  #isStreaming = false;
  readonly #labels = new Map<string, Label>();

  constructor(private readonly definitions: ReadonlyMap<string, Definition>) {}

  lookUp(name: string, referrer: Referrer): Definition | undefined {
    const label = getOrCreate(this.#labels, name, () => ({
      definition: this.#resolve(name),
      referrers: new Set<Referrer>(),
    }));
    label.referrers.add(referrer);
    return label.definition;
  }

  /** Redraws whatever refers to a label whose definition has changed. */
  review(touched: Iterable<string>, isStreaming: boolean): void {
    const names = isStreaming === this.#isStreaming ? touched : this.#labels.keys();
    this.#isStreaming = isStreaming;
    const stale = new Set<Referrer>();
    for (const name of names) {
      const label = this.#labels.get(name);
      const definition = this.#resolve(name);
      if (!label || (definition?.href === label.definition?.href && definition?.title === label.definition?.title)) {
        continue;
      }
      label.definition = definition;
      for (const referrer of label.referrers) stale.add(referrer);
    }
    for (const referrer of stale) referrer.redraw();
  }

  #resolve(name: string): Definition | undefined {
    return this.definitions.get(name) ?? (this.#isStreaming ? placeholderFor(name) : undefined);
  }
}
