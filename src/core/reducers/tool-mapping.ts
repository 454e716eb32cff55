// Reads the input of a mapped tool's call as an update of a task or an artifact.
import type { ArtifactUpdate, TaskUpdate } from '../events.js';
import { asId, asRecord, asString, type Json, type JsonObject, parseIfJson } from '../json/json.js';
import { DEFAULT_LIMITS } from '../limits.js';
import { readArtifactUpdate } from './artifact.js';
import { readTaskUpdate } from './task.js';
import type { ToolPart } from '../transcript.js';
import type { ToolMapping } from '../tool-parts.js';

function byKind(kind: string, input: Json | undefined): JsonObject {
  const fields = asRecord(input);
  const first = (names: string): Json | undefined =>
    names.split(' ').reduce<Json | undefined>((found, name) => found ?? fields[name], undefined);
  if (kind === 'artifact') {
    const title = first('title name path file_path filename');
    return { artifact: { ...fields, title, content: first('content text code') } };
  }
  const list = Array.isArray(input) ? input : first('steps todos plan tasks items');
  // Models at times write a list as a string of JSON.
  const steps = typeof list === 'string' ? parseIfJson(list, DEFAULT_LIMITS.jsonDepth) : list;
  return kind === 'task' ? { task: { ...fields, steps } } : {};
}

/** The update that a call's input stands for. A mapping that throws gives none, which leaves the call its card. */
export function updateIn(
  mapping: ToolMapping,
  { id, name, input }: ToolPart,
  isPartial: boolean,
): { task?: TaskUpdate; artifact?: ArtifactUpdate } {
  try {
    const { task, artifact } = asRecord(
      typeof mapping === 'function' ? mapping(asRecord(input)) : byKind(mapping, input),
    );
    return {
      task: readTaskUpdate(task, name),
      artifact: readArtifactUpdate(artifact, asId(asString(asRecord(artifact).title)) ?? id),
    };
  } catch (thrown) {
    if (!isPartial) console.error(thrown);
    return {};
  }
}
