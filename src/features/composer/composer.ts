// The composer, as the parts of this feature see it.
import type { Services } from '../../toolkit/messages.js';

type Create = Services['composerInput']['create'];

export type Host = Parameters<Create>[0];
export type Plugin = ReturnType<Create>;
/** What applies to the composer at one moment. */
export type Context = Parameters<NonNullable<Plugin['renderAbove']>>[0];
export type Attachment = ReturnType<Parameters<Plugin['send']>[1]>[number];

/** Chromium takes seconds to type thousands of lines. */
const MAX_TYPED = 2000;

export class Composer {
  /** The last context that had a session. A plugin is made only once there is one. */
  #context?: Context;

  constructor(
    readonly host: Host,
    private readonly getContext: Parameters<Create>[1],
  ) {}

  get context(): Context {
    const context = this.getContext();
    if (context.session) this.#context = context as Context;
    return this.#context ?? (context as Context);
  }

  get hasSession(): boolean {
    return Boolean(this.getContext().session);
  }

  get root(): ShadowRoot {
    return this.host.renderRoot as ShadowRoot;
  }

  get field(): HTMLTextAreaElement {
    return this.root.querySelector('[part=field]') as HTMLTextAreaElement;
  }

  /** Changes the field as typing would, and leaves the caret after the new text. */
  replace(start: number, end: number, text: string): void {
    const { field } = this;
    // Only this way keeps Undo working.
    if (this.root.activeElement === field && text && text.length <= MAX_TYPED) {
      field.setSelectionRange(start, end);
      if (document.execCommand('insertText', false, text)) return;
    }
    field.setRangeText(text, start, end, 'end');
    field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  }

  /** Listens to something outside the composer, for as long as that is in a page. */
  listen(target: EventTarget, types: string[], listener: (event: Event) => void): void {
    this.host.addController({
      hostConnected: () => types.forEach((type) => target.addEventListener(type, listener, true)),
      hostDisconnected: () => types.forEach((type) => target.removeEventListener(type, listener, true)),
    });
  }
}

/** A press on something with this listener leaves focus and the selection where they are. */
export const keepFocus = (event: Event): void => event.preventDefault();
