// The part of `agent-ui-elements/extend` that stores and records conversations. It needs no DOM.
export { asId } from '../core/json/json.js';
export { isRestorable, markAsChecked, readTranscript } from '../core/store/read-transcript.js';
export { isResponding, type StoreOptions } from '../core/store/store.js';
export { isReplay, markAsReplay, type RawFrame, watchTraffic } from '../core/store/tap.js';
export type { ThreadInfo, ThreadList } from '../core/threads.js';
export { startTimer, waitAtMost } from '../core/util/timers.js';
export type { Branch } from '../core/transcript.js';
export { checkPersistScope } from '../session/check-scope.js';
export type { HistoryBacklog, HistoryHost, SessionHistory } from '../session/history-service.js';
export type { HistoryStorage, ThreadChange, ThreadHead, ThreadPage } from '../session/history-storage.js';
export { persistModeOf, type PersistOptions, persistScopeOf } from '../session/persist.js';
export { threadPreviewOf } from '../session/preview.js';
