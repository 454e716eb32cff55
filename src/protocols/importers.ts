// The importers of the built-in protocols, for a lazy page, whose protocols load without them.
import { importMessages as importAgUi } from './ag-ui/importer.js';
import { importMessages as importAiSdk } from './ai-sdk/importer.js';
import { importMessages as importAiSdkV4 } from './ai-sdk-v4/importer.js';
import { importMessages as importAnthropic } from './anthropic/importer.js';
import { importChatMessages } from './openai-chat/importer.js';
import { importItems } from './openai-responses/importer.js';
import type { Importer } from './protocol.js';
import type { BuiltInProtocolName } from './signatures.js';

const importers: ReadonlyMap<string, Importer> = new Map(
  Object.entries({
    'ag-ui': importAgUi,
    'ai-sdk': importAiSdk,
    'agent-runtime': importChatMessages,
    'ai-sdk-v4': importAiSdkV4,
    'openai-chat': importChatMessages,
    'openai-responses': importItems,
    anthropic: importAnthropic,
  } satisfies Record<BuiltInProtocolName, Importer>),
);

export default importers;
