import { marked } from 'marked';
import { lettersOf } from '../letters.ts';
import type { Renderer, Step, Workload } from '../types.ts';

type Append = () => void;

/** White space directly inside these draws nothing. */
const HOLDS_ONLY_BLOCKS = /^(#document-fragment|BLOCKQUOTE|[OU]L|TABLE|THEAD|TBODY|TR)$/;

/** Deals a parsed document out over the steps, so that each shows the letters that have arrived by then. */
function planAppends(parsed: Node, container: Node, steps: Step[]): Append[][] {
  const plan: Append[][] = [[]];
  let letters = 0;
  const add = (append: Append): void => void plan.at(-1)?.push(append);
  const isStepFull = (): boolean => plan.length < steps.length && letters >= (steps[plan.length - 1]?.letters ?? 0);
  const advance = (): void => {
    while (isStepFull()) plan.push([]);
  };

  function planText(data: string, parent: Node): void {
    const node = new Text();
    let piece = '';
    const flush = (): void => {
      const text = piece;
      piece = '';
      if (!text) return;
      if (node.data) return add(() => node.appendData(text));
      node.data = text;
      add(() => parent.appendChild(node));
    };
    for (const character of data) {
      const length = lettersOf(character).length;
      if (length > 0 && isStepFull()) {
        flush();
        advance();
      }
      piece += character;
      letters += length;
    }
    flush();
  }

  function planChildren(from: Node, parent: Node): void {
    for (const child of from.childNodes) {
      if (child instanceof Text) {
        if (!HOLDS_ONLY_BLOCKS.test(from.nodeName)) planText(child.data, parent);
        continue;
      }
      advance();
      const copy = document.importNode(child, false);
      add(() => parent.appendChild(copy));
      planChildren(child, copy);
    }
  }

  planChildren(parsed, container);
  return plan;
}

/** Appends a document that was parsed beforehand, and perhaps rearranged. No renderer can do less. */
export function replay(
  container: HTMLElement,
  { name, source, letters, steps }: Workload,
  arrange?: (parsed: DocumentFragment) => void,
): Renderer {
  const template = document.createElement('template');
  template.innerHTML = marked.parse(source, { async: false });
  arrange?.(template.content);
  if (lettersOf(template.content.textContent) !== letters) {
    throw new Error(`The text of ${name} does not line up with its source.`);
  }
  const plan = planAppends(template.content, container, steps);
  let step = 0;
  return {
    push() {
      for (const append of plan[step++] ?? []) append();
    },
    end() {},
  };
}
