import { createMermaid } from 'mermaid';
import type { Drawing } from '../../markdown/extras.js';

/** Layout runs on the page's thread, so what it may cost is bounded. */
const BOUNDS = { maxTextSize: 20_000, maxEdges: 300 };

// An instance of its own leaves alone any Mermaid that the page has.
const mermaid = createMermaid();
mermaid.initialize({ startOnLoad: false, securityLevel: 'strict', suppressErrorRendering: true, ...BOUNDS });

let queue: Promise<unknown> = Promise.resolve();

async function draw(source: string): Promise<Drawing> {
  await new Promise((resolve) => setTimeout(resolve));
  const { svg, width, height } = await mermaid.render('diagram', source, { config: { theme: 'auto' } });
  return { svg, width, height };
}

/** One at a time, each after a turn for the page, since a message can hold any number. */
export function drawDiagram(source: string): Promise<Drawing> {
  const drawing = queue.then(() => draw(source));
  queue = drawing.catch(() => undefined);
  return drawing;
}
