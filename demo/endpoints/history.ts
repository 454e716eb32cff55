import { AIMessage, type BaseMessage, HumanMessage, ToolMessage } from '@langchain/core/messages';

/** What AG-UI's messages and OpenAI's chat form have in common. */
export interface ChatMessage {
  role: string;
  content?: unknown;
  toolCalls?: { id: string; function: { name: string; arguments: string } }[];
  toolCallId?: string;
  subagentRunId?: string;
}

/** A message with attachments is a list of parts. The demo's agent reads only the text. */
function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map((part: { text?: unknown } | null) => textOf(part?.text)).join('');
  return typeof content === 'string' ? content : '';
}

/** Instructions come from the server alone, so other roles are left out. So is what a subagent said. */
export function toHistory(messages: ChatMessage[]): BaseMessage[] {
  return messages.flatMap(({ role, toolCalls = [], toolCallId = '', ...rest }): BaseMessage[] => {
    if (rest.subagentRunId) return [];
    const content = textOf(rest.content);
    if (role === 'user') return [new HumanMessage(content)];
    if (role === 'tool') return [new ToolMessage({ content, tool_call_id: toolCallId })];
    const calls = toolCalls.map(({ id, function: call }) => ({
      id,
      name: call.name,
      args: JSON.parse(call.arguments || '{}') as Record<string, unknown>,
    }));
    return role === 'assistant' ? [new AIMessage({ content, tool_calls: calls })] : [];
  });
}
