import { type AgentError, Failure, ownError } from '../core/errors.js';
import { Listeners } from '../core/util/listeners.js';
import { onRegistryChange } from '../core/registry/changes.js';
import { hasFailed, load, peek, prefetch } from '../core/registry/loadable.js';
import { lookup } from '../core/registry/registry.js';
import type { ToolDeclaration } from '../core/request.js';
import type { AgentStore } from '../core/store/store.js';
import { isPageAnswered, type PageTool, type ToolGroup, type ToolOffer } from '../core/tools.js';
import { isFinished, type Part, partsIn } from '../core/transcript.js';
import type { CallRunner, ToolCatalog, ToolHost } from './tool-services.js';

const notLoaded = (): AgentError => ownError('load_failed', { detail: 'pageTools' });

/** A restored call may be the page's to finish or report, although no tool is set any more. */
const isOpenPageCall = (part: Part): unknown =>
  part.type === 'tool' && (part.unsent || ((part.inPage || part.approval?.local) && !isFinished(part.status)));

/**
 * The tools on offer and the user's choice among them. It is usable at once: the service `pageTools`, which does the
 * work, loads only when there are tools, and until then there are no groups.
 */
export class Toolbox implements ToolOffer {
  #groups: readonly ToolGroup[] = [];
  #loaded?: { catalog: ToolCatalog; calls: CallRunner };
  /** Present while the service is awaited. */
  #stopWatching?: () => void;
  readonly #off = new Set<string>();
  readonly #listeners = new Listeners<[]>();

  constructor(
    private readonly options: ToolHost['options'],
    private readonly store: AgentStore,
  ) {}

  get groups(): readonly ToolGroup[] {
    return this.#groups;
  }

  /** Runs the page's tools. It is there once the service has loaded. */
  get calls(): CallRunner | undefined {
    return this.#catalog && this.#loaded?.calls;
  }

  isOn(name: string): boolean {
    return !this.#off.has(name) && !this.#off.has(this.#keyOf(name));
  }

  setOn(name: string, isOn: boolean): void {
    this.#off.delete(name);
    this.#off[isOn ? 'delete' : 'add'](this.#keyOf(name));
    this.#catalog?.update();
  }

  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  reconnect(): void {
    // A failure shows as a failed group.
    this.whenLoaded()?.catch(() => undefined);
    this.#catalog?.reconnect();
  }

  /** Applies the current options: connects to new MCP servers, and leaves those that are gone. */
  refresh(): void {
    this.#unwatch();
    if (this.#catalog) return this.#catalog.refresh();
    const service = lookup('services', 'pageTools');
    const isNeeded = this.#isNeeded;
    if (isNeeded && service) {
      prefetch(service);
      this.#stopWatching = onRegistryChange(() => this.refresh());
    }
    const isMissing = isNeeded && (!service || hasFailed(service));
    if (isMissing !== this.#groups.length > 0)
      this.#show(isMissing ? [{ origin: 'page', status: 'failed', error: notLoaded(), tools: [] }] : []);
  }

  close(): void {
    this.#unwatch();
    this.#loaded?.catalog.close();
  }

  /** The tool that answers calls of this name. */
  find(name: string): PageTool | undefined {
    const tool = this.#loaded?.catalog.get(name);
    return isPageAnswered(tool) ? tool : undefined;
  }

  /** Gives a promise only if the service is needed and has to load first. That rejects if it cannot. */
  whenLoaded(): Promise<void> | undefined {
    if (this.#catalog || !this.#isNeeded) return undefined;
    this.refresh();
    // The registry's change has refreshed the toolbox by then, unless that was closed.
    const check = (): void => {
      if (!this.#loaded && this.#isNeeded) throw new Failure(notLoaded());
    };
    return load(lookup('services', 'pageTools')).then(check, check);
  }

  /** Resolves once each MCP server has listed its tools, has failed, or has taken too long. */
  async listed(): Promise<void> {
    const loading = this.whenLoaded();
    if (loading) await loading;
    await this.#loaded?.catalog.listed();
  }

  /** What the agent is offered now. */
  async declare(): Promise<ToolDeclaration[]> {
    const loading = this.whenLoaded();
    if (loading) await loading;
    return this.#loaded?.catalog.declare() ?? [];
  }

  get #catalog(): ToolCatalog | undefined {
    this.#loaded ??= peek(lookup('services', 'pageTools'))?.create({
      options: this.options,
      store: this.store,
      off: this.#off,
      isOn: (name) => this.isOn(name),
      onChange: (groups) => this.#show(groups),
    });
    return this.#loaded?.catalog;
  }

  get #isNeeded(): boolean {
    const { tools, mcp, mcpServers } = this.options;
    if (tools?.length || mcp?.trim() || mcpServers?.length) return true;
    return partsIn(this.store.getSnapshot().turn).some(isOpenPageCall);
  }

  #keyOf(name: string): string {
    return this.#loaded?.catalog.get(name)?.key ?? name;
  }

  #show(groups: readonly ToolGroup[]): void {
    this.#groups = groups;
    this.#listeners.call();
  }

  #unwatch(): void {
    this.#stopWatching?.();
    this.#stopWatching = undefined;
  }
}
