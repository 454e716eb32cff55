import assert from 'node:assert/strict';
import { it } from 'node:test';
import type { Renderer } from '../../src/ui/element/session-context.js';

type Place = { container: HTMLElement; signal: AbortSignal };
type Released<P> = string | ((part: P, place: Place) => void);

it('types a renderer so that it sees its whole context, and can be called with a container and a signal', () => {
  const place = { container: { textContent: '' }, signal: new AbortController().signal } as Place;
  const renderer: Renderer<string> = (part, { container, respond }) => {
    container.textContent = part;
    container.onclick = () => respond({ approved: true });
    // @ts-expect-error -- the context is not `any`
    container.ondblclick = () => respond.nothing();
  };
  const released: Released<string> = renderer;
  const again: Renderer<string> = released;
  renderer('Drawn', place);
  assert.deepEqual([place.container.textContent, again], ['Drawn', renderer]);
});
