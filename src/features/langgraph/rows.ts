// The made-up calls that hold subgraphs which no call started.
import type { AgentEvent } from '../../toolkit/core.js';
import type { Graph, Graphs } from './graphs.js';

/** A row shows only once its graph has something to say, so that a graph's silent steps stay out of the thread. */
export function showRows({ row, agent: title }: Graph): AgentEvent[] {
  if (row?.state !== 'unshown') return [];
  row.state = 'shown';
  const { within } = row.parent.scope;
  return [...showRows(row.parent), { type: 'tool-input', within, toolCallId: row.id, name: '', title, input: {} }];
}

/** The graph waits for an answer, so its rows outlast this run. */
export function holdRows(graph: Graph): AgentEvent[] {
  const events = showRows(graph);
  for (let { row } = graph; row; { row } = row.parent) row.state = 'held';
  return events;
}

/** A subgraph is over when `parent`, of which it is a node, has taken a step. With no `parent`, the run is over. */
export function endRows(graphs: Graphs, parent?: Graph): AgentEvent[] {
  return [...graphs.all].flatMap(({ row }): AgentEvent[] => {
    if (!row || row.state === 'held' || row.state === 'ended' || (parent && row.parent !== parent)) return [];
    const { within, calls } = row.parent.scope;
    const isShown = row.state === 'shown' || calls.has(row.id);
    row.state = 'ended';
    return isShown ? [{ type: 'tool-result', within, toolCallId: row.id, withheld: true }] : [];
  });
}
