// The user's message for an action: the label that was pressed, then the values that go with it.
import type { Json, JsonObject } from '../../toolkit/core.js';
import { humanise, truncate } from '../../toolkit/messages.js';
import { contextOf } from './actions.js';
import { isWithin, pathTo } from './data-model.js';
import { bindingOf, type Environment, evaluate, textOf } from './evaluate.js';
import type { Surface } from './surface.js';
import { entryPathOf, isSecret, type Node, optionsOf } from './tree.js';

const MAX_LINES = 20;
const MAX_LINE_LENGTH = 500;
const MASK = '••••••••';

interface Press {
  action: JsonObject;
  nodes: Node[];
  surface: Surface;
  environment: Environment;
}

interface SentValue {
  name: string;
  value: Json | undefined;
  /** Where it is in the data, if it is there. */
  path?: string;
}

/** How a field showed its value. */
interface Wording {
  label: string;
  options: Map<string, string>;
}

const wordingOf = ({ props }: Node): Wording => ({
  label: textOf(props.label)
    .trim()
    .replace(/[:：]$/, ''),
  options: new Map(optionsOf(props).map(({ value, text }) => [value, text])),
});

function linesOf({ name, value, path }: SentValue, fields: Map<string | undefined, Wording>): string[] {
  const items = [value ?? []].flat();
  if (items.some((item) => item && typeof item === 'object'))
    return Object.entries(value as JsonObject).flatMap(([key, inner]) =>
      linesOf(
        { name: Array.isArray(value) ? name : key, value: inner, path: path === undefined ? path : pathTo(path, key) },
        fields,
      ),
    );
  const { label, options } = fields.get(path) ?? {};
  const text = items
    .map((item) => options?.get(textOf(item)) ?? (typeof item === 'boolean' ? (item ? '✓' : '✗') : textOf(item)))
    .join(', ');
  return text.trim() ? [`${label || humanise(name)}: ${text}`.replace(/\s+/g, ' ').trim()] : [];
}

/** Passwords are masked in the data, so that nothing that is made from one shows either. */
function sentValues({ action, nodes, surface, environment }: Press): SentValue[] {
  const data = surface.currentData();
  const entries = [...surface.entries.values()];
  const secrets = [
    ...nodes.filter(isSecret).map((node) => entryPathOf(node)),
    ...entries.flatMap((entry) => (entry.isSecret ? entry.path : [])),
  ];
  for (const path of secrets) if (data.get(path)) data.set(path, MASK);

  const named = Object.entries(contextOf(action)).map(([name, source]) => ({
    name,
    value: environment.budget.run(() => evaluate(source, { ...environment, data })),
    path: bindingOf(source, environment.scope),
  }));
  // Of the whole data, the agent wrote all but the entries.
  const entered = (surface.sendsData ? entries : [])
    .filter((entry) => !named.some(({ path }) => path !== undefined && isWithin(entry.path, path)))
    .map(({ path }) => ({ name: path.slice(path.lastIndexOf('/') + 1), value: data.get(path), path }));
  return [...named, ...entered];
}

export function describeAction(label: string, press: Press): string {
  const fields = new Map(press.nodes.map((node) => [entryPathOf(node), wordingOf(node)]));
  const lines = [label, ...sentValues(press).flatMap((sent) => linesOf(sent, fields))];
  const cut = (line: string): string => (line.length > MAX_LINE_LENGTH ? `${truncate(line, MAX_LINE_LENGTH)}…` : line);
  return (lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), '…'] : lines).map(cut).join('\n');
}
