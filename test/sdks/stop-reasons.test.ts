import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { converse, stop } from '../protocols/conversations.js';
import { anthropic, chunk, openAiChat, openAiResponses } from '../support/frames.js';

/** The members of a union of strings in an SDK's types. */
function unionIn(path, pattern) {
  const [, union] = pattern.exec(readFileSync(new URL(`node_modules/${path}.d.ts`, import.meta.url), 'utf8'));
  return union.match(/(?<=')\w+(?=')/g);
}

function outcomes(p, ending, reasons) {
  const groups = {};
  for (const reason of reasons) {
    const { cutBy, error, paused } = converse(p.name).say('Hi').hear(p.start, p.text('a'), ending(reason)).end;
    (groups[cutBy ?? error?.code ?? (paused ? 'paused' : 'whole')] ??= []).push(reason);
  }
  return groups;
}

describe('every stop reason in the SDKs’ types has its outcome', () => {
  it('anthropic', () => {
    const reasons = unionIn('@anthropic-ai/sdk/resources/beta/messages/messages', /type BetaStopReason = (.*);/);
    assert.deepEqual(outcomes(anthropic, stop, reasons), {
      whole: ['end_turn', 'stop_sequence', 'tool_use'],
      paused: ['pause_turn', 'compaction'],
      length: ['max_tokens', 'model_context_window_exceeded'],
      filter: ['refusal'],
      model_stopped: ['server_timeout', 'schema_enforcement_failed'],
    });
  });

  it('openai-responses', () => {
    const reasons = unionIn('openai/resources/responses/responses', /reason\?: ('max_output_tokens.*);/);
    const incomplete = (reason) => ({ type: 'response.incomplete', response: { incomplete_details: { reason } } });
    assert.deepEqual(outcomes(openAiResponses, incomplete, reasons), {
      length: ['max_output_tokens', 'max_messages'],
      filter: ['content_filter'],
      model_stopped: ['steered', 'reasoning_deadline_exceeded'],
    });
  });

  it('openai-chat, with those that compatible servers and gateways add', () => {
    const reasons = unionIn('openai/resources/chat/completions/completions', /finish_reason: ('.*);/);
    const failures = ['insufficient_system_resource', 'server_timeout', 'reasoning_deadline_exceeded'];
    const all = [...reasons, 'eos', 'max_messages', ...failures];
    assert.deepEqual(
      outcomes(openAiChat, (reason) => chunk({}, reason), all),
      {
        whole: ['stop', 'tool_calls', 'function_call', 'eos'],
        length: ['length', 'max_messages'],
        filter: ['content_filter'],
        model_stopped: failures,
      },
    );
  });
});
