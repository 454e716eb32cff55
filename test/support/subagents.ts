/** A conversation as short nested lists: a text is itself, and a call is its name and status, then its subagent's parts. */
export const outline = (messages) =>
  messages
    .filter(({ role }) => role === 'assistant')
    .flatMap(({ parts }) => parts)
    .flatMap((part) => {
      if (part.type !== 'tool') return part.type === 'text' ? part.text : [];
      const head = `${part.name} ${part.status}`;
      return part.messages ? [[head, ...outline(part.messages)]] : head;
    });

/** AG-UI's frames as those of a subagent. */
export const by = (subagentRunId, ...frames) =>
  frames.flat().map((frame) => ({
    ...frame,
    subagentRunId,
    ...(frame.messageId && { messageId: `${subagentRunId}/${frame.messageId}` }),
    ...(frame.parentMessageId && { parentMessageId: `${subagentRunId}/${frame.parentMessageId}` }),
  }));

export const started = (subagentRunId, name, parentToolCallId?, parentSubagentRunId?) => [
  { type: 'SUBAGENT_STARTED', subagentRunId, name, parentToolCallId, parentSubagentRunId },
];

export const finished = (subagentRunId, fields?) => [{ type: 'SUBAGENT_FINISHED', subagentRunId, ...fields }];
