import { keyOf } from '../../core/store/records.js';
import type { Message, Part } from '../../core/transcript.js';
import type { ViewState } from '../../session/view-state.js';
import type { PartContext } from '../renderers/message-views.js';

export interface Toggle {
  isOn: boolean;
  flip(): void;
}

/** The name under which the reader's choices about a part are kept. A host's own parts have only their id. */
export function viewKeyOf(part: Part): string {
  return keyOf(part) ?? `${part.type}:${'id' in part ? part.id : ''}`;
}

/**
 * The same for a part in its message, which tells a host's repeated ids apart. A question is always named by its place,
 * so that a half-filled form is found again when the conversation is reopened with new keys.
 */
export function viewKeyAt({ id, createdAt, parts }: Message, index: number): string {
  const part = parts[index] as Part;
  return (part.type !== 'question' && keyOf(part)) || `${id}:${createdAt}:${index}:${part.type}`;
}

/** A switch that has its default until the reader flips it, and from then on keeps their choice. */
export function toggle(state: ViewState, key: string, byDefault: boolean, redraw: () => void): Toggle {
  const isOn = state.choices.get(key) ?? byDefault;
  return {
    isOn,
    flip: () => {
      state.choices.set(key, !isOn);
      redraw();
    },
  };
}

/** A switch in a part's view, by name. It keeps the reader's choice, and redraws the view when it is flipped. */
export function partToggle({ viewState, key, redraw }: PartContext, name: string, byDefault = false): Toggle {
  return toggle(viewState, `${key}:${name}`, byDefault, redraw);
}
