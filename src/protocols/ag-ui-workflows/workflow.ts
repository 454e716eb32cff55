import type { AgentEvent } from '../../core/events.js';
import { asId, asRecord, asRecords, isRecord, type JsonObject, toText } from '../../core/json/json.js';
import { peek } from '../../core/registry/loadable.js';
import type { Message } from '../../core/transcript.js';
import { getOrCreate } from '../../core/util/maps.js';
import frameworks from './frameworks.js';
import { RunSteps } from './progress.js';
import { decodeSnapshot } from './snapshots.js';
import type { Subagents } from './subagents.js';

/** What one response has beyond text, calls and state. It sees every frame from the first that needs it. */
export class Workflow {
  #subagents?: Subagents;
  /** By subagent. */
  readonly #steps = new Map<string | undefined, RunSteps>();
  readonly #metadata = new Map<string, JsonObject>();

  /** `kept` stay even if a snapshot lacks them. */
  constructor(
    private readonly messages: Message[],
    private readonly maxDepth: number,
    private readonly kept?: Message[],
  ) {}

  /** Without it, all that subagents say and do counts as the lead agent's. */
  get subagents(): Subagents | undefined {
    const loaded = peek(frameworks);
    return (this.#subagents ??= loaded && new loaded.Subagents(this.messages));
  }

  /** All the events of a frame, given those that it has without a workflow. */
  decode(frame: JsonObject, events: AgentEvent[]): AgentEvent[] {
    const { subagents } = this;
    switch (frame.type) {
      case 'RUN_FINISHED':
        return [...this.#endSteps(), ...events];
      case 'RUN_STARTED':
      case 'RUN_ERROR':
        return events;
      case 'SUBAGENT_STARTED':
        return subagents?.start(frame) ?? [];
      case 'SUBAGENT_FINISHED':
      case 'SUBAGENT_ERROR':
        return subagents?.finish(frame) ?? [];
      case 'MESSAGES_SNAPSHOT': {
        if (!Array.isArray(frame.messages)) return [];
        const { messages, strayResults } = decodeSnapshot(asRecords(frame.messages), this.maxDepth, this.kept);
        return [...(subagents?.split(messages) ?? [{ type: 'messages-snapshot', messages }]), ...strayResults];
      }
      default:
        return this.#place(frame, [...events, ...this.#step(frame), ...this.#mergeMetadata(frame, events[0])]);
    }
  }

  #place(frame: JsonObject, events: AgentEvent[]): AgentEvent[] {
    return this.subagents?.place(frame, events) ?? events;
  }

  #step({ type, stepName, subagentRunId }: JsonObject): AgentEvent[] {
    if (type !== 'STEP_STARTED' && type !== 'STEP_FINISHED') return [];
    const steps = getOrCreate(this.#steps, asId(subagentRunId), () => new RunSteps());
    return steps[type === 'STEP_STARTED' ? 'start' : 'finish'](toText(stepName));
  }

  #endSteps(): AgentEvent[] {
    const all = [...this.#steps];
    this.#steps.clear();
    return all.flatMap(([subagentRunId, steps]) => this.#place({ subagentRunId }, steps.end()));
  }

  /** Every event of a message or a call can add to its metadata. */
  #mergeMetadata({ metadata: added }: JsonObject, event: AgentEvent | undefined): AgentEvent[] {
    const { toolCallId, messageId } = (event ?? {}) as { toolCallId?: string; messageId?: string };
    if (!isRecord(added) || !event || !/^(message|text|reasoning|tool)-(?!result)/.test(event.type)) return [];
    const key = `${toolCallId} ${toolCallId ? '' : messageId}`;
    const wire = { metadata: { ...asRecord(this.#metadata.get(key)), ...added } };
    this.#metadata.set(key, wire.metadata);
    return [toolCallId ? { type: 'tool-wire', toolCallId, wire } : { type: 'message-start', messageId, wire }];
  }
}
