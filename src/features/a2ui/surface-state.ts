// What the user does with a surface. It is kept in the part's `state`, so it outlasts the row.
import { asRecord, type Json, type JsonObject, newId } from '../../toolkit/core.js';
import { humanise, type PartContext } from '../../toolkit/messages.js';
import { describeAction, eventOf, linkOf, sendAction } from './actions.js';
import { Budget } from './budget.js';
import { isWithin } from './data-model.js';
import { textOf } from './evaluate.js';
import './strings.js';
import { Surface } from './surface.js';
import { entryPathOf, type Node, type Tree } from './tree.js';

export const turnOf = ({ store }: PartContext): string | undefined => store?.getSnapshot().history.at(-1)?.id;

const isSecret = ({ type, props }: Node): boolean => type === 'TextField' && props.variant === 'obscured';

export class SurfaceState {
  readonly surface: Surface;
  /** The key of the button whose action is under way. No other is taken meanwhile. */
  sending?: string;
  /** The keys of the nodes whose checks have stopped a press. */
  #refused = new Set<string>();
  readonly #prefix = newId();
  readonly #ids = new Map<string, string>();
  readonly #states = new Map<string, Record<string, unknown>>();

  constructor(id: string, saved?: JsonObject) {
    this.surface = new Surface(id, saved);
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
    const action = asRecord(node.source.action);
    const data = this.surface.currentData();
    const read: string[] = [];
    const budget = new Budget();
    const get = (path: string): Json | undefined => (read.push(path), data.get(path));
    const environment = { data: { get }, scope: node.scope, locale: t.locale, budget };
    const { link, event } =
      budget.run(() => ({ link: linkOf(action, environment), event: eventOf(action, environment) })) ?? {};

    const failing = nodes.filter(({ failures, source }) => failures.length && !source.action);
    // A button's own checks say what it needs. Without any, it needs the fields whose values it sends.
    const needed = node.source.checks
      ? node.failures.length
        ? [...failing, node]
        : []
      : failing.filter((field) => read.some((path) => isWithin(entryPathOf(field), path)));
    this.#refused = new Set(needed.map(({ key }) => key));
    if (needed[0]) return this.#reveal(needed[0]);

    if (link) open(link, '_blank', 'noopener,noreferrer');
    if (!event || !session || this.sending) return undefined;
    const secrets = nodes.filter(isSecret).map(({ props }) => textOf(props.value));
    const source = { surfaceId: this.surface.id, sourceComponentId: node.id, timestamp: new Date().toISOString() };
    this.sending = node.key;
    void sendAction(
      session,
      { ...event, ...source },
      describeAction(label || humanise(event.name), event.context, secrets),
    ).finally(() => {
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
