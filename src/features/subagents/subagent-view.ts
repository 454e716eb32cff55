import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { markdownText } from '../../toolkit/content.js';
import { asRecord, keyOf, lookup, type Message, type ToolPart } from '../../toolkit/core.js';
import {
  drawView,
  errorText,
  foldedSection,
  holdsWaiting,
  type PartContext,
  partToggle,
  type Services,
  speakersOf,
  titleOfCall,
  truncate,
  whenLoaded,
} from '../../toolkit/messages.js';
import { styles } from './subagent.styles.js';

const STEP_LENGTH = 200;

/** What the subagent is doing now: its latest call, or the line that it is writing. */
function latestStep({ messages = [] }: ToolPart, { t, session, markdown }: PartContext): string {
  const isStep = ({ type }: { type: string }): boolean => type === 'tool' || type === 'text' || type === 'reasoning';
  const part = messages
    .findLast(({ role, parts }) => role === 'assistant' && parts.some(isStep))
    ?.parts.findLast(isStep);
  if (part?.type === 'tool') return titleOfCall(part, t, session);
  if (part?.type !== 'text') return part ? t('thinking') : '';
  const line = part.text.slice(-STEP_LENGTH).trim().split('\n').at(-1) ?? '';
  return [...markdownText(line, markdown, true)].join('');
}

/** What the subagent was asked to do: the longest text in its input but its name, unless its conversation begins with that. */
function taskOf({ input, messages }: ToolPart): string {
  if (messages?.some(({ role }) => role === 'user')) return '';
  const texts = [input, ...Object.values(asRecord(input))].filter(
    (value): value is string => typeof value === 'string' && value !== messages?.[0]?.agent,
  );
  return texts.reduce((longest, text) => (text.length > longest.length ? text : longest), '');
}

function renderConversation(
  call: ToolPart,
  renderMessage: (message: Message, speaker?: string) => unknown,
  context: PartContext,
): unknown {
  const { t, markdown } = context;
  const { messages = [], error } = call;
  const task = taskOf(call);
  const speakers = speakersOf(messages);
  const failure = (text: string | undefined): unknown =>
    text ? html`<p class="subagent-error" dir="auto">${truncate(text, markdown.limits.toolOutput)}</p>` : nothing;
  const details = (): unknown =>
    html`<div class="call-details">${whenLoaded(lookup('services', 'details'), t, (views) => drawView(views.call, call, context))}</div>`;
  return html`<div part="subagent" class="subagent">
    ${task ? html`<p dir="auto">${truncate(task, markdown.limits.toolOutput)}</p>` : nothing}
    ${repeat(
      messages,
      (message, index) => keyOf(message) ?? index,
      (message, index) => [
        renderMessage(message, speakers[index]),
        failure(message.error && errorText(t, message.error)),
      ],
    )}
    ${failure(error)} ${call.finishedAt || call.output !== undefined ? foldedSection(t('details'), partToggle(context, 'details'), details) : nothing}
  </div>`;
}

export default {
  styles,
  render({ call, renderMessage }, context) {
    const { viewState, key } = context;
    // It stays open after the answer, so that the card which was answered does not vanish under the reader.
    if (holdsWaiting(call)) viewState.choices.set(`${key}:open`, true);
    if (partToggle(context, 'open', call.status === 'failed').isOn)
      return renderConversation(call, renderMessage, context);
    return call.status === 'running' ? html`<bdi>${latestStep(call, context)}</bdi>` : nothing;
  },
} satisfies Services['subagent'];
