// The built-in protocols, each with its importer. A lazy page loads them without.
import { loadPart } from '../core/registry/load-part.js';
import { hasFailed, load, peek, prefetch } from '../core/registry/loadable.js';
import { importMessages as importAgUi } from './ag-ui/importer.js';
import { isReviewed } from './ag-ui/messages.js';
import { createAgUi } from './ag-ui/protocol.js';
import frameworks from './ag-ui-workflows/frameworks.js';
import workflows from './ag-ui-workflows/workflows.js';
import agentRuntimeBase from './agent-runtime/index.js';
import aiSdkBase from './ai-sdk/index.js';
import { importMessages as importAiSdk } from './ai-sdk/importer.js';
import aiSdkV4Base from './ai-sdk-v4/index.js';
import { importMessages as importAiSdkV4 } from './ai-sdk-v4/importer.js';
import anthropicBase from './anthropic/index.js';
import { importMessages as importAnthropic } from './anthropic/importer.js';
import openAiChatBase from './openai-chat/index.js';
import { importChatMessages } from './openai-chat/importer.js';
import openAiResponsesBase from './openai-responses/index.js';
import { importItems } from './openai-responses/importer.js';
import type { Importer, Protocol, RequestProtocol } from './protocol.js';

const withImporter = (protocol: Protocol, importMessages: Importer): Protocol => ({ ...protocol, importMessages });

/** Inside a JSON string the quotes are escaped, so a model's text does not match. */
const FRAMEWORK_FRAME = /"(subagentRunId|on_interrupt|langgraph(_checkpoint_ns)?)"/;

const loadingFrameworks: Partial<RequestProtocol> = {
  loadFor: ({ answered }) =>
    !peek(frameworks) && answered?.some(isReviewed) ? loadPart('ag-ui', frameworks) : undefined,
  // The one file must work alone, so a response waits only for the first try.
  loadForFrame(text) {
    if (peek(frameworks) || !FRAMEWORK_FRAME.test(text)) return undefined;
    return hasFailed(frameworks) ? void prefetch(frameworks) : load(frameworks).catch(console.warn);
  },
};

/** The protocol `ag-ui`. */
export const agUi = /* @__PURE__ */ withImporter(
  /* @__PURE__ */ Object.assign(
    /* @__PURE__ */ createAgUi(() => workflows),
    loadingFrameworks,
  ),
  importAgUi,
);
/** The protocol `ai-sdk`. */
export const aiSdk = /* @__PURE__ */ withImporter(aiSdkBase, importAiSdk);
/** The protocol `agent-runtime`. */
export const agentRuntime = /* @__PURE__ */ withImporter(agentRuntimeBase, importChatMessages);
/** The protocol `ai-sdk-v4`. */
export const aiSdkV4 = /* @__PURE__ */ withImporter(aiSdkV4Base, importAiSdkV4);
/** The protocol `openai-chat`. */
export const openAiChat = /* @__PURE__ */ withImporter(openAiChatBase, importChatMessages);
/** The protocol `openai-responses`. */
export const openAiResponses = /* @__PURE__ */ withImporter(openAiResponsesBase, importItems);
/** The protocol `anthropic`. */
export const anthropic = /* @__PURE__ */ withImporter(anthropicBase, importAnthropic);
