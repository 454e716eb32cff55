const STAGES = 3;
const STAGE_MS = 60;

/** The text at each stage, the faintest first. */
let stages: Highlight[] | undefined;
let timer: ReturnType<typeof setInterval> | undefined;

function advance(highlights: Highlight[]): void {
  for (let stage = STAGES - 1; stage >= 0; stage--) {
    highlights[stage]?.forEach((range) => highlights[stage + 1]?.add(range));
    highlights[stage]?.clear();
  }
  if (highlights.some(({ size }) => size)) return;
  clearInterval(timer);
  timer = undefined;
}

/** Fades in the end of a text node. Highlights only paint, so no node is added and no text waits. */
export function fadeIn(node: Text, from: number): void {
  if (!CSS.highlights) return;
  const highlights = (stages ??= Array.from({ length: STAGES }, (_, stage) => {
    const highlight = new Highlight();
    CSS.highlights.set(`agent-fade-${stage}`, highlight);
    return highlight;
  }));
  highlights[0]?.add(
    new StaticRange({ startContainer: node, startOffset: from, endContainer: node, endOffset: node.length }),
  );
  timer ??= setInterval(advance, STAGE_MS, highlights);
}
