// What the user does with a surface. It is kept in the part's `state`, so it outlasts the row.
import { asRecord, copyJson, type Json, type JsonObject, newId } from '../../toolkit/core.js';
import { humanise, type PartContext } from '../../toolkit/messages.js';
import { eventOf, linkOf, sendAction } from './actions.js';
import { Budget } from './budget.js';
import { isWithin } from './data-model.js';
import { directionOf } from './direction.js';
import { evaluate } from './evaluate.js';
import { describeAction } from './message.js';
import './strings.js';
import { Surface } from './surface.js';
import { entryPathOf, isSecret, type Node, type Tree } from './tree.js';

export const turnOf = ({ store }: PartContext): string | undefined => store?.getSnapshot().history.at(-1)?.id;

export class SurfaceState {
  readonly surface: Surface;
  /** The key of the button whose action is under way. No other is taken meanwhile. */
  sending?: string;
  /** The keys of the nodes whose checks have stopped a press. */
  #refused = new Set<string>();
  #direction?: string;
  readonly #prefix = newId();
  readonly #ids = new Map<string, string>();
  readonly #states = new Map<string, Record<string, unknown>>();

  constructor(id: string, saved?: JsonObject) {
    this.surface = new Surface(id, saved);
  }

  /** A text may repeat what is typed, which must not turn the form round. */
  directionOf(tree: Tree): string | undefined {
    if (!this.surface.entries.size) this.#direction = undefined;
    return (this.#direction ??= directionOf(tree));
  }

  /** The id of a node's control in the DOM. */
  idOf({ key }: Node): string {
    if (!this.#ids.has(key)) this.#ids.set(key, `a2ui-${this.#prefix}-${this.#ids.size}`);
    return this.#ids.get(key) as string;
  }

  /** What a component keeps for itself, such as its selected tab. */
  stateOf({ key }: Node): Record<string, unknown> {
    if (!this.#states.has(key)) this.#states.set(key, {});
    return this.#states.get(key) as Record<string, unknown>;
  }

  /** The first failing check of a node, once the user has entered its value or pressed a button that needs it. */
  errorOf(node: Node, { t }: PartContext): string | undefined {
    const isDue = this.#refused.has(node.key) || this.surface.entries.has(entryPathOf(node));
    return isDue && node.failures.length ? node.failures[0] || t('a2uiInvalid') : undefined;
  }

  enter(node: Node, name: string, value: Json, context: PartContext): void {
    const { scope } = node;
    this.surface.enter({
      path: entryPathOf(node, name),
      value,
      scope,
      turn: turnOf(context),
      isSecret: isSecret(node) || undefined,
    });
  }

  /** Does a node's action, unless a check stops it. Gives the node to correct in that case. */
  press(node: Node, label: string, { nodes }: Tree, { session, t, viewState }: PartContext): Node | undefined {
    const { surface } = this;
    const action = asRecord(node.source.action);
    const data = surface.currentData();
    const read: string[] = [];
    const budget = new Budget();
    const get = (path: string): Json | undefined => (read.push(path), data.get(path));
    const environment = { data: { get }, scope: node.scope, locale: t.locale, budget };
    const { link, event } =
      budget.run(() => ({ link: linkOf(action, environment), event: eventOf(action, environment) })) ?? {};

    // A button needs the fields that its checks read, while those fail. Without any, it needs those that it sends.
    if (node.source.checks) read.length = 0;
    if (node.failures.length) budget.run(() => evaluate(node.source.checks, environment));
    const isNeeded = (field: Node): boolean =>
      !field.source.action && read.some((path) => isWithin(entryPathOf(field), path));
    const wrong = [...nodes.filter((field) => field.failures.length && isNeeded(field)), node].filter(
      ({ failures }) => failures.length,
    );
    this.#refused = new Set(wrong.map(({ key }) => key));
    if (wrong[0]) return this.#reveal(wrong[0]);

    if (link) open(link, '_blank', 'noopener,noreferrer');
    if (!event || !session || this.sending) return undefined;
    const source = { surfaceId: surface.id, sourceComponentId: node.id, timestamp: new Date().toISOString() };
    const text = describeAction(label || humanise(event.name), { action, nodes, surface, environment });
    const model = surface.sendsData && budget.run(() => copyJson(budget.spendOn(data.root)));
    this.sending = node.key;
    void sendAction(session, text, {
      a2uiAction: { userAction: { ...event, ...source } },
      ...(model && { a2uiClientDataModel: { version: 'v0.9', surfaces: { [surface.id]: model } } }),
    }).finally(() => {
      this.sending = undefined;
      viewState.notify();
    });
    return undefined;
  }

  #reveal(node: Node): Node {
    for (let inner = node; inner.parent; inner = inner.parent)
      if (inner.parent.type === 'Tabs') this.stateOf(inner.parent).tab = inner.index;
    return node;
  }
}
