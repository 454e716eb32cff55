import type { Conversation } from '../store/conversation.js';
import { withoutUndefined } from '../json/json.js';
import type { ArtifactPart, Branch, Part, PartIn } from '../transcript.js';

/**
 * A branch whose artifacts' versions follow on from those that are shown. While it was hidden, the user may have
 * edited an artifact in a message that the branches share, which took the next number.
 */
export function renumbered(branch: Branch, conversation: Conversation): Branch {
  const firsts = new Map<string, number>();
  for (const part of branch.messages.flatMap(({ parts }) => parts).reverse()) {
    if (part.type === 'artifact') firsts.set(part.id, part.version);
  }
  const numberFor = (id: string, version: number): number => {
    const first = firsts.get(id) ?? Infinity;
    const next = (conversation.find('artifact', id)?.part.version ?? 0) + 1;
    return version < first ? version : version + Math.max(0, next - first);
  };
  const inPart = <P extends Part>(part: P): P => {
    if (part.type !== 'artifact') return part;
    const { id, version, restores } = part as ArtifactPart;
    return withoutUndefined({
      ...part,
      version: numberFor(id, version),
      restores: restores && numberFor(id, restores),
    });
  };
  const inChanges = (changes?: PartIn[]): PartIn[] | undefined =>
    changes?.map((change) => ({ ...change, part: inPart(change.part) }));
  const inBranch = (inner: Branch): Branch =>
    withoutUndefined({
      ...inner,
      messages: inner.messages.map((message) =>
        withoutUndefined({ ...message, parts: message.parts.map(inPart), changes: inChanges(message.changes) }),
      ),
      changed: inChanges(inner.changed),
      branches: inner.branches?.map(inBranch),
    });
  return [...firsts].some(([id, first]) => numberFor(id, first) > first) ? inBranch(branch) : branch;
}
