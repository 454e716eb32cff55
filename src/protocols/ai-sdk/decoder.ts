import type { AgentEvent } from '../../core/events.js';
import { newId } from '../../core/util/ids.js';
import {
  asId,
  asRecord,
  asRecords,
  asString,
  isRecord,
  type Json,
  type JsonObject,
  pick,
} from '../../core/json/json.js';
import type { FilePart, Part } from '../../core/transcript.js';
import type { Decoder } from '../protocol.js';
import { below, endFor, STEP_START } from '../shared/model-output.js';
import { failureIn } from '../shared/reading.js';
import { subagentEvents } from './subagents.js';
import { decodeToolChunk } from './tool-chunks.js';
import { UsageReader } from './usage.js';

const CONTENT = /^((text|reasoning|tool|source|data)-|file$)/;

function mergeDeep(base: Json | undefined, update: Json | undefined): Json | undefined {
  if (!isRecord(base) || !isRecord(update)) return update;
  const merged = Object.entries(update).map(([key, value]) => [
    key,
    Object.hasOwn(base, key) ? mergeDeep(base[key], value) : value,
  ]);
  return { ...base, ...Object.fromEntries(merged) };
}

export function readFile(chunk: JsonObject): FilePart {
  return {
    type: 'file',
    mediaType: asString(chunk.mediaType) ?? 'application/octet-stream',
    url: asString(chunk.url) ?? '',
    name: asString(chunk.filename),
    wire:
      chunk.type === 'file'
        ? pick(chunk, 'providerMetadata', 'providerReference')
        : pick(chunk, 'type', 'providerMetadata'),
  };
}

export class AiSdkDecoder implements Decoder {
  /** The latest output of each call that has not ended. */
  readonly #outputs = new Map<Json | undefined, Json | undefined>();
  #usage = new UsageReader();

  /** `metadata` is the message's so far, when this response continues one. */
  constructor(
    private readonly threadId = '',
    private metadata?: Json,
    private readonly readTool = decodeToolChunk,
  ) {}

  resumeUrl(src: URL): URL {
    return below(src, this.threadId, 'stream');
  }

  decode(chunk: JsonObject): AgentEvent[] {
    const { type, toolCallId, output, preliminary } = chunk;
    const events = this.#decodeOwn(chunk);
    if (type !== 'tool-output-available') return events;
    const before = this.#outputs.get(toolCallId);
    this.#outputs.set(toolCallId, preliminary ? output : undefined);
    // A nested part is content. It cannot end the run or speak for the lead agent's message.
    const decodeNested = (nested: JsonObject): AgentEvent[] =>
      CONTENT.test(asString(nested.type) ?? '') ? this.#decodeOwn(nested) : [];
    return [...subagentEvents([asId(toolCallId) ?? ''], before, output, decodeNested), ...events];
  }

  #decodeOwn(chunk: JsonObject): AgentEvent[] {
    const type = asString(chunk.type) ?? '';
    const partId = asId(chunk.id) ?? '';
    switch (type) {
      case 'start':
        this.#usage = new UsageReader();
        return [
          { type: 'run-start' },
          { type: 'message-start', messageId: asId(chunk.messageId) },
          ...this.#mergeMetadata(chunk),
        ];
      case 'start-step':
        this.#usage.step = this.#usage.finishedSteps;
        return [STEP_START];
      case 'finish-step':
        this.#usage.finishedSteps++;
        return [];
      case 'reset-step':
        return [{ type: 'step-reset' }];
      case 'text-start':
      case 'text-end':
      case 'reasoning-start':
      case 'reasoning-end':
        return [{ type, partId, wire: pick(chunk, 'providerMetadata', 'citations') }, ...this.#citedSources(chunk)];
      case 'text-delta':
      case 'reasoning-delta':
        return [
          {
            type,
            partId,
            text: asString(chunk.delta ?? chunk.textDelta ?? chunk.text) ?? '',
            wire: pick(chunk, 'providerMetadata'),
          },
        ];
      case 'source-url':
      case 'source-document': {
        const wire = pick(chunk, 'mediaType', 'filename', 'providerMetadata');
        return [
          {
            type: 'source',
            id: asId(chunk.sourceId) ?? newId(),
            url: asString(chunk.url),
            title: asString(chunk.title),
            wire,
          },
        ];
      }
      case 'file':
      case 'reasoning-file':
        return [readFile(chunk)];
      case 'custom':
        return [{ type: 'marker', value: { type, ...pick(chunk, 'kind', 'providerMetadata') } }];
      case 'steering-message': {
        const parts = asRecords(chunk.parts).map((part): Part =>
          part.type === 'file' ? readFile(part) : { type: 'text', text: asString(part.text) ?? '' },
        );
        return [{ type: 'message', message: { id: partId || newId(), role: 'user', status: 'completed', parts } }];
      }
      case 'message-metadata':
        return this.#mergeMetadata(chunk);
      case 'error':
        return [failureIn(chunk)];
      case 'abort':
        return [{ type: 'run-end', status: 'interrupted' }];
      case 'finish':
        return [...this.#mergeMetadata(chunk), endFor(chunk.finishReason)];
    }
    if (!type.startsWith('data-')) return this.readTool(chunk);
    const [name, data] = [type.slice('data-'.length), chunk.data ?? null];
    return [chunk.transient ? { type: 'custom', name, value: data } : { type: 'data', name, id: asId(chunk.id), data }];
  }

  done(): AgentEvent[] {
    return [endFor()];
  }

  #citedSources({ citations }: JsonObject): AgentEvent[] {
    return asRecords(citations).map((citation) => {
      const { id, url, title } = asRecord(citation.source);
      const snippet = asString(citation.citedText);
      return {
        type: 'source',
        id: asId(id) ?? newId(),
        url: asString(url),
        title: asString(title),
        snippet,
        wire: { cited: true },
      };
    });
  }

  #mergeMetadata({ type, messageMetadata }: JsonObject): AgentEvent[] {
    if (messageMetadata == null) return [];
    this.metadata = mergeDeep(this.metadata, messageMetadata);
    // Only the update is read, since the message's metadata still has the figures of its earlier requests.
    const usage = this.#usage.read(asRecord(messageMetadata), type === 'finish');
    return [{ type: 'message-start', wire: { metadata: this.metadata } }, ...usage];
  }
}
