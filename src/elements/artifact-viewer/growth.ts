import type { AgentStore } from '../../core/store/store.js';
import type { ArtifactPart } from '../../core/transcript.js';
import { streamingPartOf, latestWithOutput } from '../../ui/views/streaming-part.js';

/** No event says that an artifact is complete, so one that has not grown for this long is taken to be. */
const QUIET_MS = 600;

/** The artifact that the agent is writing: the turn's latest, until text or a call follows it. */
export function growingArtifact(store: AgentStore): ArtifactPart | undefined {
  const { turn, status } = store.getSnapshot();
  if (status !== 'streaming' || streamingPartOf(latestWithOutput(turn))) return undefined;
  const last = turn.flatMap(({ parts }) => parts).findLast(({ type }) => /^(artifact|text|tool)$/.test(type));
  return last?.type === 'artifact' && last.author !== 'user' ? last : undefined;
}

/** Detects that an artifact is still growing when the order of parts does not tell, as with a host's own `.artifact`. */
export class GrowthWatch {
  #last?: ArtifactPart;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly onQuiet: () => void) {}

  isGrowing(artifact: ArtifactPart): boolean {
    const { id, version, content } = this.#last ?? artifact;
    this.#last = { ...artifact };
    const isSame = id === artifact.id && version === artifact.version;
    if (!isSame || content !== artifact.content) {
      clearTimeout(this.#timer);
      const hasGrown = isSame && artifact.content.slice(0, content.length) === content;
      this.#timer = hasGrown ? setTimeout(this.#settle, QUIET_MS) : undefined;
    }
    return this.#timer !== undefined;
  }

  readonly #settle = (): void => {
    this.#timer = undefined;
    this.onQuiet();
  };
}
