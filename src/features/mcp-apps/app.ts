import { asRecord, type JsonObject, keyOf, partsIn, sameJson } from '../../toolkit/core.js';
import { waitAtMost } from '../../toolkit/history.js';
import type { PartContext } from '../../toolkit/messages.js';
import type { Session } from '../../toolkit/ui.js';
import { Bridge, type Handler } from './bridge.js';
import { outerDocument, type Sign } from './documents.js';
import { createFrame, retireFrame } from './frame.js';
import { type Policy, policyFor } from './policy.js';
import { Prompts } from './prompts.js';
import { capabilitiesFor, type Requester, requestHandlers } from './requests.js';
import { readResource } from './resource.js';
import { type AppPart, type AppSource, newsOf } from './source.js';
import { Stage } from './stage.js';
import { ToolCalls } from './tool-calls.js';

const PROTOCOL_VERSION = '2026-01-26';
const HOST_INFO = { name: 'agent-ui-elements', version: '0.1.0' };
const TEARDOWN_MS = 1000;
/** How long after a click or a key inside an app it may take the full screen. */
const PRESS_MS = 5000;
/** While a page has this many apps, a further one starts only when it comes into view. */
const EAGER_APPS = 8;

const open = new Set<App>();

/** One run of an app, from reading its resource until it is closed. */
export class App implements Requester {
  readonly prompts: Prompts;
  readonly calls: ToolCalls;
  readonly stage: Stage;
  /** Why it does not show, as the key of a string. */
  problem?: 'appFailed' | 'appBlocked' | 'appClosed';
  policy?: Policy;
  /** The display modes that it names, if it names any. */
  #modes?: unknown;
  readonly #closer = new AbortController();
  #frame?: HTMLIFrameElement;
  #bridge?: Bridge;
  /** What the app has been told, by the name of a notification or of a field of its context. It is set once it listens. */
  #told?: JsonObject;
  #pressedAt = -Infinity;

  constructor(
    public part: AppPart,
    public source: AppSource,
    public context: PartContext,
    private readonly session: Session,
    title: string,
  ) {
    const { signal } = this.#closer;
    this.prompts = new Prompts(signal, () => this.context.redraw());
    this.calls = new ToolCalls(session, this.prompts, () => this.source);
    this.stage = new Stage(signal, () => this.#tellContext());
    context.signal.addEventListener('abort', () => this.close(), { signal });
    // The store knows before the row goes, which is the app's only chance to hear of it.
    const stopWatching = session.store.onEvent(({ type }) => {
      const key = /^(restore|branch)$/.test(type) && keyOf(this.part);
      if (key && !partsIn(session.store.getSnapshot().messages).some((other) => keyOf(other) === key)) this.close();
    });
    signal.addEventListener('abort', stopWatching);
    this.#start(title).catch((thrown: unknown) => {
      if (signal.aborted) return;
      console.warn(thrown);
      this.close('appFailed');
    });
  }

  get mayFillScreen(): boolean {
    return Boolean(this.#told) && (!Array.isArray(this.#modes) || this.#modes.includes('fullscreen'));
  }

  /** Passes on what has changed. */
  update(part: AppPart, source: AppSource, context: PartContext): void {
    const isTranslated = context.t !== this.context.t;
    Object.assign(this, { part, source, context });
    // An app that changed its height could move a question's buttons under the pointer.
    if (!this.prompts.isOpen) this.stage.fit(context.state.height as number | undefined);
    if (isTranslated) this.#tellContext();
    this.#tellNews();
  }

  setFull(isFull: boolean): void {
    this.stage.isFull = isFull;
    this.#tellContext();
    this.context.redraw();
  }

  focus(): void {
    this.#frame?.focus({ preventScroll: true });
  }

  /** Gives the app a moment to finish, out of sight. */
  close(problem: App['problem'] = 'appClosed'): void {
    if (this.#closer.signal.aborted) return;
    const [bridge, frame] = [this.#bridge, this.#frame];
    const teardown = this.#told && frame?.isConnected ? bridge?.request('ui/resource-teardown') : undefined;
    const done = waitAtMost(TEARDOWN_MS, Promise.resolve(teardown)).then(() => bridge?.close());
    if (frame) retireFrame(frame, done);
    this.#closer.abort();
    this.#told = undefined;
    this.problem = problem;
    open.delete(this);
    this.setFull(false);
  }

  async #start(title: string): Promise<void> {
    const { signal } = this.#closer;
    if (open.add(this).size > EAGER_APPS) await this.stage.whenSeen(signal);
    const { markup, meta } = await readResource(this.source, signal);
    signal.throwIfAborted();
    this.#modes = meta.availableDisplayModes;
    this.policy = policyFor(meta.csp, this.session.appHosts ?? '');
    const outer = outerDocument(markup, this.policy.text, title);
    const onPort = (port: MessagePort): void => this.#connect(port);
    const onSilence = (): void => {
      console.warn('An MCP App could not run. Under a strict page policy, "sandbox-src" must name sandbox.html.');
      this.close('appBlocked');
    };
    this.#frame = createFrame({ outer, title, src: this.session.sandboxSrc?.trim(), signal, onPort, onSilence });
    this.stage.element.append(this.#frame);
    this.context.redraw();
  }

  #connect(port: MessagePort): void {
    let firstContext: JsonObject = {};
    const initialize: Handler = ({ appCapabilities }) => {
      this.#modes ??= asRecord(appCapabilities).availableDisplayModes;
      this.#told = undefined;
      firstContext = this.stage.describe(this.context.t.locale);
      return this.#greeting(firstContext);
    };
    const listen: Handler = () => {
      this.#told ??= firstContext;
      this.#tellContext();
      this.context.redraw();
    };
    const resize: Handler = ({ height }) => {
      if (typeof height !== 'number' || this.stage.isFull) return;
      this.context.state.height = height;
      if (!this.prompts.isOpen) this.stage.fit(height);
    };
    const changeMode: Handler = ({ mode }) => {
      const wasPressed = performance.now() - this.#pressedAt < PRESS_MS;
      if (mode === 'inline') this.setFull(false);
      if (mode === 'fullscreen' && wasPressed && this.mayFillScreen) {
        this.#pressedAt = -Infinity;
        this.setFull(true);
      }
      return { mode: this.stage.isFull ? 'fullscreen' : 'inline' };
    };
    const handlers = new Map([
      ...requestHandlers(this),
      ['ui/initialize', initialize],
      ['ui/notifications/initialized', listen],
      ['ui/notifications/size-changed', resize],
      ['ui/notifications/request-teardown', () => this.close()],
      ['ui/request-display-mode', changeMode],
    ]);
    const stop = (): void => {
      this.#bridge?.close();
      this.#told = undefined;
      this.close();
    };
    const onSign = (sign: Sign): void => {
      if (sign === 'press') this.#pressedAt = performance.now();
      else if (sign === 'escape') this.setFull(false);
      else stop();
    };
    this.#bridge?.close();
    this.#told = undefined;
    this.#bridge = new Bridge(port, { handlers, limits: this.session.store.limits, onSign, onFlood: stop });
  }

  #greeting(surroundings: JsonObject): object {
    const { source, part, context } = this;
    const { name, description, parameters: inputSchema } = source.tool ?? {};
    return {
      protocolVersion: PROTOCOL_VERSION,
      hostInfo: HOST_INFO,
      hostCapabilities: { ...capabilitiesFor(source), sandbox: { csp: this.policy?.granted } },
      hostContext: {
        ...surroundings,
        availableDisplayModes: ['inline', 'fullscreen'],
        toolInfo: name && { id: part.id, tool: { name, description, inputSchema } },
        viewState: context.state.saved ?? null,
      },
    };
  }

  /** Records these as told, and gives those that are new. */
  #untold<T>(entries: [string, T][]): [string, T][] {
    const told = this.#told;
    const untold = told ? entries.filter(([name, value]) => !sameJson(told[name], value)) : [];
    Object.assign(told ?? {}, Object.fromEntries(untold));
    return untold;
  }

  #tellNews(): void {
    for (const [name, params] of this.#untold(newsOf(this.part)))
      this.#bridge?.notify(`ui/notifications/${name}`, params);
  }

  #tellContext(): void {
    // A card that is closed gives its app no size.
    if (!this.#told || !this.stage.element.clientWidth) return;
    const changes = this.#untold(Object.entries(this.stage.describe(this.context.t.locale)));
    if (changes.length) this.#bridge?.notify('ui/notifications/host-context-changed', Object.fromEntries(changes));
  }
}
