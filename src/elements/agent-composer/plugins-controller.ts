import type { ReactiveController } from 'lit';
import { asRecord } from '../../core/json/json.js';
import { load, peek, prefetch } from '../../core/registry/loadable.js';
import { lookup, type Services } from '../../core/registry/registry.js';
import type { Session } from '../../ui/element/session-context.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import type { ComposerContext, ComposerElement, InputPlugin, Place } from './plugin.js';
import type { AttachmentContext } from './tray-host.js';

export const hasQueue = (session?: Session): boolean => /queue/i.test(`${session?.whileRunning}`);

/** The services that are plugins, each with the settings that ask for it. */
const IS_WANTED = {
  composerInput: (session: Session): unknown =>
    session.commands || session.mentions || session.dictation || hasQueue(session) || asRecord(session.state).acp,
  modelControls: (session: Session): unknown => session.models?.length || asRecord(session.state).acp,
};

type Name = keyof typeof IS_WANTED;

const NAMES = Object.keys(IS_WANTED) as Name[];

/** Loads the plugins that a composer's session asks for, and draws those that are there. */
export class PluginsController implements ReactiveController {
  readonly loaded: { [N in Name]?: ReturnType<Services[N]['create']> } = {};

  constructor(
    private readonly host: ComposerElement,
    private readonly getContext: () => AttachmentContext,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    document.addEventListener('selectionchange', this.#prefetchQuote);
  }

  hostDisconnected(): void {
    document.removeEventListener('selectionchange', this.#prefetchQuote);
  }

  hostUpdate(): void {
    const { session } = this.getContext();
    for (const name of NAMES) {
      const service = session && (IS_WANTED[name](session) ? prefetch : peek)<Services[Name]>(lookup('services', name));
      if (!service || this.loaded[name]) continue;
      adoptStyles(this.host, service.styles);
      Object.assign(this.loaded, { [name]: service.create(this.host, this.getContext) });
    }
  }

  /** Gives nothing if it cannot be loaded. */
  async loadInput(): Promise<InputPlugin | undefined> {
    await load(lookup('services', 'composerInput')).catch(console.warn);
    this.hostUpdate();
    return this.loaded.composerInput;
  }

  render(place: Place): unknown {
    const context = this.getContext();
    return NAMES.map((name) => context.session && this.loaded[name]?.[place]?.(context as ComposerContext));
  }

  readonly #prefetchQuote = (): void => {
    if (getSelection()?.type === 'Range' && this.getContext().session?.store.getSnapshot().messages.length)
      prefetch(lookup('services', 'composerInput'));
  };
}
