import { type AGUIEvent, type AssistantMessage, EventType, type Message } from '@ag-ui/core';

function assistantIn(messages: Message[], id: string): AssistantMessage {
  if (!messages.some((message) => message.id === id)) messages.push({ id, role: 'assistant' });
  return messages.findLast((message) => message.id === id) as AssistantMessage;
}

/** Keeps the messages of a request up to date with its reply, since a snapshot has to hold them all. */
export function addEvent(messages: Message[], event: AGUIEvent): void {
  if (event.type === EventType.TEXT_MESSAGE_CONTENT) {
    const message = assistantIn(messages, event.messageId);
    message.content = (message.content ?? '') + event.delta;
  } else if (event.type === EventType.REASONING_MESSAGE_START) {
    messages.push({ id: event.messageId, role: 'reasoning', content: '' });
  } else if (event.type === EventType.REASONING_MESSAGE_CONTENT) {
    const message = messages.findLast(({ id }) => id === event.messageId);
    if (message?.role === 'reasoning') message.content += event.delta;
  } else if (event.type === EventType.TOOL_CALL_START) {
    const calls = (assistantIn(messages, event.parentMessageId ?? '').toolCalls ??= []);
    calls.push({ id: event.toolCallId, type: 'function', function: { name: event.toolCallName, arguments: '' } });
  } else if (event.type === EventType.TOOL_CALL_ARGS) {
    const calls = messages.findLast((message) => message.role === 'assistant')?.toolCalls;
    const call = calls?.find(({ id }) => id === event.toolCallId);
    if (call) call.function.arguments += event.delta;
  } else if (event.type === EventType.ACTIVITY_SNAPSHOT) {
    messages.push({ id: event.messageId, role: 'activity', activityType: event.activityType, content: event.content });
  } else if (event.type === EventType.TOOL_CALL_RESULT) {
    messages.push({ id: event.messageId, role: 'tool', toolCallId: event.toolCallId, content: event.content });
  }
}
