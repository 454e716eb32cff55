import { useChat } from '@ai-sdk/react';
import { toMessages } from 'agent-ui-elements/ai-sdk';
import { AgentComposer, AgentStream } from 'agent-ui-elements/react';
import { lastAssistantMessageIsCompleteWithApprovalResponses as isAnswered } from 'ai';
import { useMemo } from 'react';

export function WithUseChat() {
  const chat = useChat({ sendAutomaticallyWhen: isAnswered });
  const { messages, status, error } = chat;
  const shown = useMemo(() => toMessages(messages, { status, error }), [messages, status, error]);
  return (
    <>
      <AgentStream
        messages={shown}
        onAgentApproval={({ detail: { id, answer } }) =>
          chat.addToolApprovalResponse({ id, approved: false, ...answer })
        }
        onAgentRetry={() => chat.regenerate()}
        onAgentErrorClear={chat.clearError}
      />
      <AgentComposer
        running={status === 'submitted' || status === 'streaming'}
        onAgentSend={({ detail }) => chat.sendMessage({ text: detail.text })}
        onAgentStop={chat.stop}
      />
    </>
  );
}
