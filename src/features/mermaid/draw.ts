import { createMermaid } from 'mermaid';
import { readingsOf } from './labels.js';

export interface Drawing {
  /** A document that follows the colour scheme of the place where it shows. */
  svg: string;
  width: number;
  height: number;
}

/** Layout runs on the page's thread, so what it may cost is bounded. */
const BOUNDS = { maxTextSize: 20_000, maxEdges: 300 };

// An instance of its own leaves alone any Mermaid that the page has.
const mermaid = createMermaid();
mermaid.initialize({ startOnLoad: false, securityLevel: 'strict', suppressErrorRendering: true, ...BOUNDS });

let queue: Promise<unknown> = Promise.resolve();

async function render(source: string): Promise<Drawing> {
  await new Promise((resolve) => setTimeout(resolve));
  const { svg, width, height } = await mermaid.render('diagram', source, { config: { theme: 'auto' } });
  return { svg, width, height };
}

function draw(source: string): Promise<Drawing> {
  const [first = source, second] = source.length > BOUNDS.maxTextSize ? [] : readingsOf(source);
  return render(first).catch((error: unknown) => (second ? render(second) : Promise.reject(error)));
}

/** Draws one at a time and yields to the page before each, since a message can hold any number. */
export function drawDiagram(source: string): Promise<Drawing> {
  const drawing = queue.then(() => draw(source));
  queue = drawing.catch(() => undefined);
  return drawing;
}
