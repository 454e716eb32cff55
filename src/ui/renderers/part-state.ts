import { keyOf } from '../../core/store/records.js';
import type { Part } from '../../core/transcript.js';
import type { PartContext } from './message-views.js';

type State = PartContext['state'];

function nameOf(part: Part): string {
  const { id, name } = part as { id?: string; name?: string };
  return JSON.stringify([part.type, id, name]);
}

/**
 * The `state` of a part's view. It is filed under the part's key, which outlasts a change of its message's id, and
 * under its place in that message, which outlasts a look at another conversation or version.
 */
export function stateOfPart(
  part: Part,
  { viewState, store, key }: Pick<PartContext, 'viewState' | 'store' | 'key'>,
): State {
  const { thread } = viewState;
  const name = nameOf(part);
  const byKey = thread.stateOf(`part ${key} ${name}`);
  const isIt = (other: Part): boolean => keyOf(other) === keyOf(part);
  // Only the latest turn changes, so the rest is searched once.
  const messages = keyOf(part) ? store?.getSnapshot()[byKey.state ? 'turn' : 'messages'] : undefined;
  const message = messages?.findLast(({ parts }) => parts.some(isIt));
  const nth = message?.parts.filter((other) => other.type === part.type && nameOf(other) === name).findIndex(isIt);
  const byPlace = message ? thread.stateOf(`place ${message.id} ${message.createdAt} ${nth} ${name}`) : byKey;
  return (byPlace.state = byKey.state ??= byPlace.state ?? {}) as State;
}
