import type { AgentStore } from '../core/store/store.js';
import { viewStateOf } from './view-state.js';

/** Whether the user has typed or attached something that is not stored, and would go with the page. */
export function hasUnsentInput(store: AgentStore): boolean {
  const { pendingFiles, threads, thread } = viewStateOf(store);
  const isAnswering =
    store.getSnapshot().waiting.length > 0 &&
    ([...thread.forms.values()].some(({ texts, base }) => texts.size || base) ||
      [...thread.reasons.values()].some(Boolean));
  return (
    isAnswering ||
    pendingFiles.hasAny ||
    [...threads.values()].some(
      ({ artifacts, messages }) =>
        [...artifacts.values()].some(({ draft }) => draft && draft.text !== draft.base.content) ||
        [...messages.values()].some(({ draft }) => draft),
    )
  );
}
