import type { ArtifactUpdate, TaskUpdate } from './events.js';
import type { JsonObject } from './json/json.js';

/** What a tool's calls become. A function is also called with unfinished input, and may give nothing. */
export type ToolMapping =
  | 'task'
  | 'artifact'
  | ((input: JsonObject) => { task?: Partial<TaskUpdate>; artifact?: Partial<ArtifactUpdate> } | undefined);

/** Mappings by tool name. `null` turns one off. */
export type ToolParts = Record<string, ToolMapping | null>;
