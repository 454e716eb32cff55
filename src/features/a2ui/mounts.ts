// The A2UI parts that are in the page: what each has drawn, and when it must be drawn again.
import type { DataPart } from '../../toolkit/core.js';
import type { PartContext } from '../../toolkit/messages.js';
import { type Cost, MAX_COST } from './budget.js';
import { type Operation, startsWith, type Surfaces, surfacesOf } from './operations.js';

interface Mount {
  /** All those in the same element, by the signal of each. */
  readonly neighbours: Map<AbortSignal, Mount>;
  part?: DataPart;
  surfaces?: Surfaces;
  cost?: Cost;
}

/** A reply may hold any number of parts, so together they get the room of this many. */
const FULL_PARTS = 2;

const byHost = new WeakMap<Element, Mount['neighbours']>();

function isOutdated({ part, surfaces = new Map() }: Mount, { store }: PartContext): boolean {
  const flat = (all: Surfaces): Operation[] => [...all.values()].flat();
  const [drawn, current] = [flat(surfaces), part ? flat(surfacesOf(part, store?.getParts('data'))) : []];
  return drawn.length !== current.length || !startsWith(current, drawn);
}

export function mountOf(context: PartContext): Mount {
  const { host, signal, store, viewState, redraw } = context;
  const neighbours = byHost.get(host) ?? new Map<AbortSignal, Mount>();
  const known = neighbours.get(signal);
  const mount = known ?? { neighbours };
  if (known || signal.aborted) return mount;
  byHost.set(host, neighbours.set(signal, mount));

  // A later part may update a surface of this one, and the stream then has no reason to draw this one.
  let frame = 0;
  const check = (): void => {
    frame = 0;
    if (isOutdated(mount, context)) redraw();
  };
  const stops = [store?.subscribe(() => (frame ||= requestAnimationFrame(check))), viewState.subscribe(redraw)];
  signal.addEventListener('abort', () => {
    for (const stop of stops) stop?.();
    cancelAnimationFrame(frame);
    neighbours.delete(signal);
  });
  return mount;
}

/** What a part may draw, beside what the others have drawn. */
export function roomFor(mount: Mount): Cost {
  const left = (kind: keyof Cost): number => {
    let room = MAX_COST[kind] * FULL_PARTS;
    for (const other of mount.neighbours.values()) if (other !== mount) room -= other.cost?.[kind] ?? 0;
    return Math.min(room, MAX_COST[kind]);
  };
  return { components: left('components'), characters: left('characters') };
}

/** Call it before drawing. A control that the agent moves is drawn anew, and then gets its focus and caret back. */
export function keepFocus({ shadowRoot }: Element): void {
  const focused = shadowRoot?.activeElement as HTMLInputElement | null | undefined;
  if (!focused?.id.startsWith('a2ui-')) return;
  const { id, selectionStart, selectionEnd } = focused;
  queueMicrotask(() => {
    if (document.activeElement !== document.body) return;
    const successor = shadowRoot?.getElementById(id) as HTMLInputElement | null;
    successor?.focus({ preventScroll: true });
    if (selectionStart != null && successor?.selectionStart != null)
      successor.setSelectionRange(selectionStart, selectionEnd);
  });
}
