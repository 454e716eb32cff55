import {
  type AgentEvent,
  asRecord,
  type Frame,
  type FrameDecoder,
  type Protocol,
  toText,
} from 'agent-ui-elements/extend';

function decodeFrame({ event, data }: Frame): AgentEvent[] {
  const [first, times = [], ...rest] = Array.isArray(data) ? data : [];
  const toolCallId = toText(first);
  if (event === 'say') return [{ type: 'text-delta', text: toText(first) }];
  if (event === 'booked') return [{ type: 'tool-result', toolCallId, output: { times, booked: toText(rest[0]) } }];
  if (event === 'released') return [{ type: 'tool-denied', toolCallId }];
  if (event === 'done') return [{ type: 'run-end', status: 'completed' }];
  if (event !== 'offer') return [];
  const [restaurant = '', guests = 0] = rest;
  return [
    { type: 'tool-input', toolCallId, name: 'book_table', input: { restaurant, guests } },
    { type: 'tool-result', toolCallId, output: { times }, preliminary: true },
    { type: 'approval-request', toolCallId, approval: { id: toolCallId, allowed: ['respond', 'deny'] } },
  ];
}

export default {
  encode: ({ runId, trigger, messages, state, answers }) => ({
    runId,
    trigger,
    texts: messages.at(-1)?.parts.flatMap((part) => (part.type === 'text' ? part.text : [])) ?? [],
    guests: asRecord(state).guests ?? 2,
    decisions: answers.map(({ id, answer }) => ({ id, ...answer })),
  }),
  createDecoder: () => ({ decodeFrame }),
} satisfies Protocol<FrameDecoder>;
