import { createMermaid } from 'mermaid';
import type { Look } from '../../toolkit/content.js';
import { readingsOf } from './labels.js';
import { configFor } from './theme.js';

export interface Drawing {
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

async function render(source: string, look?: Look): Promise<Drawing> {
  await new Promise((resolve) => setTimeout(resolve));
  const { svg, width, height } = await mermaid.render('diagram', source, { config: look && configFor(look) });
  // On paper and in a file, the page's background is not behind it.
  return { svg: svg.replace(' style="', ` style="background:${look?.background ?? 'white'};`), width, height };
}

function draw(source: string, look?: Look): Promise<Drawing> {
  const [first = source, second] = source.length > BOUNDS.maxTextSize ? [] : readingsOf(source);
  return render(first, look).catch((error: unknown) => (second ? render(second, look) : Promise.reject(error)));
}

/** Draws one at a time and yields to the page before each, since a message can hold any number. */
export function drawDiagram(source: string, look?: Look): Promise<Drawing> {
  const drawing = queue.then(() => draw(source, look));
  queue = drawing.catch(() => undefined);
  return drawing;
}
