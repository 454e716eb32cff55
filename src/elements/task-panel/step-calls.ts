import type { AgentStore } from '../../core/store/store.js';
import type { Message, Part, Step, TaskPart, ToolPart } from '../../core/transcript.js';
import { addToList, getOrCreate } from '../../core/util/maps.js';

/** The order of the tasks and calls in some messages, and the calls by id. */
interface Index {
  positions: Map<Part, number>;
  calls: Map<string, ToolPart[]>;
}

/** All tasks share it, and the history's outlasts a whole run. */
const indexes = new WeakMap<readonly Message[], Index>();

const indexOf = (messages: readonly Message[]): Index => getOrCreate(indexes, messages, () => buildIndex(messages));

function buildIndex(messages: readonly Message[]): Index {
  const index: Index = { positions: new Map(), calls: new Map() };
  const { positions, calls } = index;
  for (const part of messages.flatMap(({ parts }) => parts)) {
    if (part.type === 'task' || part.type === 'tool') positions.set(part, positions.size);
    if (part.type === 'tool') addToList(calls, part.id, part);
  }
  return index;
}

export const everyStep = (step: Step): Step[] => [step, ...(step.steps ?? []).flatMap(everyStep)];

/**
 * The calls that each step of a task names. Servers reuse ids, so each mention takes the next call with that id
 * after the task, or else the last one before that.
 */
export function callsOfSteps(task: TaskPart, store: AgentStore): Map<Step, ToolPart[]> {
  const { history, turn } = store.getSnapshot();
  const positionOf = (part: Part): number =>
    indexOf(history).positions.get(part) ??
    indexOf(history).positions.size + (indexOf(turn).positions.get(part) ?? Infinity);
  const taken = new Map<string, ToolPart>();
  const take = (id: string): ToolPart | [] => {
    const calls = [history, turn]
      .flatMap((messages) => indexOf(messages).calls.get(id) ?? [])
      .filter(({ name }) => name !== task.tool);
    const from = positionOf(taken.get(id) ?? task);
    const call = calls.find((call) => positionOf(call) > from) ?? calls.at(-1);
    if (call) taken.set(id, call);
    return call ?? [];
  };
  return new Map(everyStep(task).map((step) => [step, (step.toolCallIds ?? []).flatMap(take)]));
}
