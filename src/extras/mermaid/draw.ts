import { createMermaid } from 'mermaid';
import type { Drawing } from '../../markdown/extras.js';

/** Layout runs on the page's thread, so what it may cost is bounded. */
const BOUNDS = { maxTextSize: 20_000, maxEdges: 300 };

// An instance of its own leaves alone any Mermaid that the page has.
const mermaid = createMermaid();
mermaid.initialize({ startOnLoad: false, securityLevel: 'strict', suppressErrorRendering: true, ...BOUNDS });

export async function drawDiagram(source: string): Promise<Drawing> {
  const { svg, width, height } = await mermaid.render('diagram', source, { config: { theme: 'auto' } });
  return { svg, width, height };
}
