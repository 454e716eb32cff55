import { keyOf } from '../../core/store/records.js';
import type { Message, Part } from '../../core/transcript.js';
import type { ViewState } from '../../session/view-state.js';

export interface Toggle {
  isOn: boolean;
  flip(): void;
}

/** The name under which the reader's choices about a part are kept. A host's own parts have only their id. */
export function viewKeyOf(part: Part): string {
  return keyOf(part) ?? `${part.type}:${'id' in part ? part.id : ''}`;
}

/**
 * The same for a part in its message, which tells a host's repeated ids apart. It also keeps a half-made answer to a
 * question when the conversation is opened again, and so gets new keys.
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
