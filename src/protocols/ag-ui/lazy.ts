// AG-UI for a lazy page, which loads `ag-ui-workflows/` when a request or a response first needs it.
import { describeThrown, Failure, ownError } from '../../core/errors.js';
import { load, type Loader, peek, prefetch } from '../../core/registry/loadable.js';
import { prefetchReducers } from '../../core/store/rules.js';
import { wait } from '../../core/util/timers.js';
import type { RequestProtocol } from '../protocol.js';
import { createAgUi } from './protocol.js';
import type { GetWorkflows } from '../ag-ui-workflows/workflows.js';

/** Inside a JSON string the quotes are escaped, so a model's text does not match. */
const WORKFLOW_FRAME = /"(interrupts|on_interrupt|MESSAGES_SNAPSHOT|STEP_STARTED|subagentRunId|metadata)"/;
const LOAD_RETRY_MS = 1_000;

function throwMissing(thrown?: unknown): never {
  throw new Failure(ownError('load_failed', { detail: `ag-ui: ${describeThrown(thrown ?? '')}` }));
}

export function createLazyAgUi(workflows: Loader<ReturnType<GetWorkflows>>): RequestProtocol {
  // To give up would lose the frame, and perhaps an approval. So a failing load counts as a silent server.
  const keepLoading = (signal: AbortSignal): Promise<unknown> =>
    load(workflows).catch(() => wait(LOAD_RETRY_MS, signal).then(() => keepLoading(signal)));
  return {
    ...createAgUi(() => prefetch(workflows) ?? throwMissing()),
    loadFor: ({ answers }) => (answers.length ? load(workflows).catch(throwMissing) : undefined),
    loadForFrame: (text, signal) => (!peek(workflows) && WORKFLOW_FRAME.test(text) ? keepLoading(signal) : undefined),
  };
}

// Steps and snapshots need the rare reducers next.
export default createLazyAgUi(() => (prefetchReducers(), import('../ag-ui-workflows/workflows.js')));
