// Turns a surface's flat list of components into the tree that is drawn, with every property evaluated.
import { asRecord, asRecords, isRecord, type Json, type JsonObject } from '../../toolkit/core.js';
import { asId } from '../../toolkit/history.js';
import { pathTo } from './data-model.js';
import { bindingOf, type Environment, evaluate, evaluateFields, textOf } from './evaluate.js';
import type { Surface } from './surface.js';

export interface Node {
  id: string;
  type: string;
  /** The same in every tree of the surface, and different for each use of a component. */
  key: string;
  scope: string;
  /** The component as the agent wrote it, with its properties under their standard names. */
  source: JsonObject;
  props: JsonObject;
  parent?: Node;
  /** Its place among its parent's references, some of which may not have arrived. */
  index: number;
  children: Node[];
  /** The messages of the checks that fail. One may be empty. */
  failures: string[];
}

export interface Tree {
  /** Each node before its children, so the root is first. */
  nodes: Node[];
  hasCycle: boolean;
}

type Reference = [id: Json | undefined, scope: string];

/** The names that the prompt of AG-UI's middleware teaches, and the catalogue's names for them. */
const ALIASES = new Map<string, Record<string, string>>([
  ['TextField', { text: 'value', textFieldType: 'variant' }],
  ['CheckBox', { checked: 'value' }],
  ['Slider', { minValue: 'min', maxValue: 'max' }],
  ['ChoicePicker', { selections: 'value' }],
  ['Modal', { entryPointChild: 'trigger', contentChild: 'content' }],
  ['Tabs', { tabItems: 'tabs' }],
]);

/** How many components' work it is for a browser to draw one of these. */
const WEIGHTS = new Map(Object.entries({ TextField: 5, Slider: 5, DateTimeInput: 10, AudioPlayer: 50, Video: 50 }));
/** A mark in a text may become an element, which costs as much as this many characters. */
const MARK_COST = 20;

const layoutCostOf = (text: string): number => text.length + MARK_COST * text.replace(/[^\n*_~`$|>[-]+/g, '').length;

function standardised(component: JsonObject, type: string): JsonObject {
  const source = { ...component };
  for (const [alias, name] of Object.entries(ALIASES.get(type) ?? {}))
    if (alias in source) source[name] ??= source[alias];
  return source;
}

/** Where the user's value for a property is kept. */
export const entryPathOf = ({ source, scope, key }: Node, name = 'value'): string =>
  bindingOf(source[name], scope) || `#${name} ${key}`;

export const isSecret = ({ type, props }: Node): boolean => type === 'TextField' && props.variant === 'obscured';

/** What a picker with these properties offers. */
export const optionsOf = ({ options }: JsonObject): { value: string; text: string }[] =>
  [options ?? []].flat().map((option) => {
    const { value, label } = isRecord(option) ? option : { value: option, label: option };
    return { value: textOf(value ?? label), text: textOf(label) || textOf(value) };
  });

function* referencesOf({ type, source, scope }: Node, { data }: Environment): Generator<Reference> {
  const { child, children = child, trigger, content, tabs } = source;
  if (type === 'Modal') for (const id of [trigger, content]) yield [id, scope];
  else if (type === 'Tabs') for (const tab of asRecords(tabs)) yield [tab.child, scope];
  else if (!isRecord(children)) for (const id of [children ?? []].flat()) yield [id, scope];
  else {
    const path = bindingOf(children, scope) ?? scope;
    const items = data.get(path);
    for (const key of Array.isArray(items) ? items.keys() : Object.keys(asRecord(items)))
      if ((items as JsonObject)[key] != null) yield [children.componentId, pathTo(path, key)];
      else yield [undefined, scope];
  }
}

function failuresOf({ source, props: { value, validationRegexp: pattern } }: Node, environment: Environment): string[] {
  const checks = asRecords(source.checks);
  if (pattern && textOf(value)) checks.push({ call: 'regex', args: { value: textOf(value), pattern } });
  return checks.flatMap(({ message, ...check }) =>
    evaluate('condition' in check ? check.condition : check, environment) ? [] : textOf(evaluate(message, environment)),
  );
}

/** When the budget runs out, the tree has what came before. */
export function buildTree(surface: Surface, locale: string, budget: Environment['budget']): Tree {
  const tree: Tree = { nodes: [], hasCycle: false };
  const data = surface.currentData();
  const uses = new Map<string, number>();
  const ancestors = new Set<string>();

  function add([reference, scope]: Reference, index: number, parent?: Node): void {
    const id = asId(reference) ?? '';
    const component = id ? surface.components.get(id) : undefined;
    const type = textOf(component?.component);
    budget.spend('components', WEIGHTS.get(type) ?? 1);
    budget.checkDepth(ancestors.size);
    if (!component) return;
    const place = budget.spendOn(JSON.stringify([id, scope]));
    if (ancestors.has(place)) return void (tree.hasCycle = true);
    const use = uses.get(place) ?? 0;
    uses.set(place, use + 1);

    const environment = { data, scope, locale, budget };
    const source = standardised(component, type);
    const { id: _id, component: _type, child: _child, children, action, checks, ...fields } = source;
    // These are read later or in other ways, and count all the same.
    budget.spendOn([type, action ?? null, checks ?? null, isRecord(children) ? children : null]);
    const props = evaluateFields(fields, environment);
    const node: Node = { id, type, key: place + use, scope, source, props, parent, index, children: [], failures: [] };
    for (const name of new Set(['value', ...Object.keys(props)])) {
      const entry = surface.entries.get(`#${name} ${node.key}`);
      if (entry) props[name] = entry.value;
    }
    node.failures = failuresOf(node, environment);
    if (type === 'Text') budget.spend('characters', layoutCostOf(textOf(props.text)));
    if (type === 'ChoicePicker') budget.spend('components', [props.options].flat().length);
    tree.nodes.push(node);
    parent?.children.push(node);

    ancestors.add(place);
    let count = 0;
    for (const child of referencesOf(node, environment)) add(child, count++, node);
    ancestors.delete(place);
  }

  budget.run(() => add(['root', ''], 0));
  return tree;
}
