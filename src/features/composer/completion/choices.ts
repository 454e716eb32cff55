// What the session offers after a `/` or an `@`, in one form.
import { asRecord, asRecords, asString, type JsonObject, toText } from '../../../toolkit/core.js';
import type { Command, Mention, Session } from '../../../toolkit/ui.js';
import type { Trigger } from './trigger.js';

export interface Choice extends Omit<Command, 'name'> {
  id: string;
  /** A command's name, or a mention's label, without its mark. */
  label: string;
}

const MAX_CHOICES = 100;

const oneLine = (value: unknown): string => `${value ?? ''}`.replace(/\s+/g, ' ').trim();
const fold = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

function read(given: unknown, kind: Trigger['kind']): Choice[] {
  return (Array.isArray(given) ? given : []).flatMap((item: string | Partial<Command & Mention> | null) => {
    const { id, name, label, description, prompt, run } =
      typeof item === 'string' ? ({ name: item } as Command & Mention) : (item ?? {});
    const isCommand = kind === 'commands';
    const shown = oneLine(isCommand ? name : (label ?? name ?? id)).replace(isCommand ? /^\// : /^@/, '');
    if (!shown) return [];
    return { id: oneLine(id) || shown, label: shown, description: oneLine(description), prompt, run: run?.bind(item) };
  });
}

/** Those whose label has the query, with those that start with it first. */
export function matching(choices: readonly Choice[], query: string): Choice[] {
  const wanted = fold(query);
  const rank = (label: string): number => (label === wanted ? 0 : label.startsWith(wanted) ? 1 : 2);
  return choices
    .map((choice) => ({ choice, label: fold(choice.label) }))
    .filter(({ label }) => label.includes(wanted))
    .sort((a, b) => rank(a.label) - rank(b.label))
    .map(({ choice }) => choice);
}

export const offeredByAgent = ({ state }: Session): JsonObject[] => asRecords(asRecord(asRecord(state).acp).commands);

function commandsOfAgent(session: Session): Choice[] {
  const commands = offeredByAgent(session).map(({ name, description, hint }) => ({
    name: toText(name),
    description: asString(description) ?? asString(hint),
  }));
  return read(commands, 'commands');
}

/** It is a promise only if the host's function gives one. A function that fails offers nothing. */
export function choicesFor(
  session: Session,
  { kind, query }: Pick<Trigger, 'kind' | 'query'>,
  signal: AbortSignal,
): Choice[] | Promise<Choice[]> {
  const source = session[kind];
  const finish = (own: Choice[]): Choice[] => {
    const labels = new Set(own.map(({ label }) => label));
    const agents = kind === 'commands' ? matching(commandsOfAgent(session), query) : [];
    return [...own, ...agents.filter(({ label }) => !labels.has(label))].slice(0, MAX_CHOICES);
  };
  const fail = (thrown: unknown): Choice[] => {
    if (!signal.aborted) console.error(thrown);
    return finish([]);
  };
  try {
    if (typeof source !== 'function') return finish(matching(read(source, kind), query));
    const given = source(query, { signal });
    if (Array.isArray(given)) return finish(read(given, kind));
    return Promise.resolve(given)
      .then((list) => finish(read(list, kind)))
      .catch(fail);
  } catch (thrown) {
    return fail(thrown);
  }
}
