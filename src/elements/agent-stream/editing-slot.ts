// Keeps what the reader has done to a message, and hands its editor and stepper to the feature that draws them.
import { nothing } from 'lit';
import { load, peek } from '../../core/registry/loadable.js';
import { lookup, type Services } from '../../core/registry/registry.js';
import type { Message } from '../../core/transcript.js';
import type { MessageState } from '../../session/view-state.js';
import type { EditedMessage } from '../../ui/renderers/message-services.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { whenLoaded } from '../../ui/views/when-loaded.js';
import type { MessageContext } from './message-context.js';

/** By id and not by the store's key, so that it outlasts a look at another version or conversation. */
export const stateKeyOf = ({ id, createdAt }: Message): string => `${id} ${createdAt}`;

export function stateOf(message: Message, { viewState }: MessageContext): MessageState | undefined {
  return viewState.thread.messages.get(stateKeyOf(message));
}

/** Changes a message's state and draws it. `focused` selects what takes focus, once the editor has loaded. */
export function change(message: Message, context: MessageContext, fields: MessageState, focused?: string): void {
  context.viewState.thread.messages.set(stateKeyOf(message), { ...stateOf(message, context), ...fields });
  const show = (): void => {
    context.redraw();
    if (focused) context.row.querySelector<HTMLElement>(focused)?.focus();
  };
  const editing = lookup('services', 'editing');
  if (focused && !peek(editing)) load(editing).then(show, console.warn);
  else show();
}

/** Sends the edit or asks for another answer, after a warning if that leaves an approved call behind. */
export function runAgain(message: Message, context: MessageContext): void {
  const { draft, files, isAsking } = stateOf(message, context) ?? {};
  const { actions, userMessage } = context;
  if (draft?.trim() === '' && !(files ?? message.parts).some(({ type }) => type === 'file')) return;
  if (!isAsking && userMessage && actions.hasApprovedAfter(userMessage))
    change(message, context, { isAsking: true }, '.leaving button');
  else if (draft === undefined ? actions.regenerate(message) : actions.edit(message, draft, files))
    change(message, context, { draft: undefined, isAsking: false });
}

function withEditing({ host, markdown }: MessageContext, draw: (editing: Services['editing']) => unknown): unknown {
  return whenLoaded(lookup('services', 'editing'), markdown.t, (editing) => {
    adoptStyles(host, editing.styles);
    return draw(editing);
  });
}

const editedMessage = (message: Message, context: MessageContext, state: MessageState): EditedMessage => ({
  t: context.markdown.t,
  state,
  message,
  change: (fields, focused) => change(message, context, fields, focused),
  send: () => runAgain(message, context),
});

/** The field that stands in for a user message's text while that is being edited. The text stays until it has loaded. */
export function renderEditor(message: Message, context: MessageContext): unknown {
  const state = stateOf(message, context);
  if (state?.draft === undefined || !peek(lookup('services', 'editing'))) return nothing;
  return withEditing(context, (editing) => editing.renderEditor(editedMessage(message, context, state)));
}

/** The warning before an approved call is left behind, or the notice that the editor could not be loaded. */
export function renderWarning(message: Message, context: MessageContext): unknown {
  const state = stateOf(message, context);
  if (!state?.isAsking && state?.draft === undefined) return nothing;
  return withEditing(context, (editing) =>
    state.isAsking ? editing.renderWarning(editedMessage(message, context, state)) : nothing,
  );
}

export function renderStepper(message: Message, context: MessageContext): unknown {
  const { markdown, version, versionCount, actions } = context;
  const step = (by: number): void => actions.selectVersion(message, version + by, by);
  return withEditing(context, (editing) => editing.renderStepper(markdown.t, version, versionCount, step));
}
