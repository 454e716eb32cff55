// The view of a data part that holds A2UI messages.
import { asRecord, asRecords, type DataPart, keyOf, sameJson, type ToolPart } from '../../toolkit/core.js';
import type { CallLook, PartContext } from '../../toolkit/messages.js';
import { html, icon, nothing, type View } from '../../toolkit/ui.js';
import { repeat } from 'lit/directives/repeat.js';
import { Budget } from './budget.js';
import { drawSurface } from './components/catalogue.js';
import { fieldStyles } from './components/fields.styles.js';
import { styles } from './components/surface.styles.js';
import { keepFocus, mountOf, roomFor } from './mounts.js';
import { isFirstInTurn, operationsIn, surfacesOf } from './operations.js';
import { sendDataOf } from './sent-data.js';
import './strings.js';
import { SurfaceState, turnOf } from './surface-state.js';
import { buildTree } from './tree.js';

const notice = (text: string): unknown => html`<p class="a2ui-notice">${icon('info')}${text}</p>`;

/** Puts what the user has entered into the part, with which it is stored. */
function save(part: DataPart, states: Map<string, SurfaceState>, { store }: PartContext): void {
  const key = keyOf(part);
  const input = [...states.values()].flatMap(({ surface }) => surface.save());
  const current = store?.getParts('data').findLast((other) => keyOf(other) === key);
  if (key && current && !sameJson(input, current.input ?? [])) store?.apply({ type: 'data-input', key, input });
}

function render(part: DataPart, context: PartContext & { isLive?: boolean }): unknown {
  const { t, store, isLive } = context;
  const surfaces = surfacesOf(part, store?.getParts('data'));
  if (context.session) sendDataOf(context.session);
  const mount = mountOf(context);
  const budget = new Budget(roomFor(mount));
  Object.assign(mount, { part, surfaces, cost: budget.spent });
  const { status } = asRecord(part.data);
  const unfinished =
    isLive && status !== 'failed'
      ? html`<p class="a2ui-notice">${icon('spinner')}${t('a2uiBuilding')}</p>`
      : notice(t('a2uiFailed'));
  if (!surfaces.size) {
    // Data that is not A2UI gets the plain view.
    if (!operationsIn(part).length) return status ? unfinished : undefined;
    // The surface that it updates may be out of view, and the answer would seem empty.
    return isFirstInTurn(part, store?.getSnapshot().messages ?? []) ? notice(t('a2uiUpdated')) : nothing;
  }

  const states = (context.state.surfaces ??= new Map()) as Map<string, SurfaceState>;
  const saved = new Map(asRecords(part.input).map((record) => [record.surfaceId, record]));
  const onInput = (): void => save(part, states, context);
  const drawn: { id: string; content: unknown }[] = [];
  let hasCycle = false;
  for (const [id, operations] of surfaces) {
    const state = states.get(id) ?? new SurfaceState(id, saved.get(id));
    states.set(id, state);
    // The store must not change while it is being drawn.
    if (state.surface.update(operations, turnOf(context))) queueMicrotask(onInput);
    const tree = buildTree(state.surface, t.locale, budget);
    hasCycle ||= tree.hasCycle;
    if (tree.nodes.length) drawn.push({ id, content: drawSurface({ tree, state, context, onInput }) });
    if (budget.isExhausted) break;
  }
  keepFocus(context.host);
  const problem = hasCycle ? 'a2uiCycle' : budget.isExhausted && 'a2uiTooLarge';
  const end = problem ? notice(t(problem)) : drawn.length ? nothing : unfinished;
  return html`<div class="a2ui">${repeat(
    drawn,
    ({ id }) => id,
    ({ content }) => content,
  )}${end}</div>`;
}

/** The surface stands for the call that drew it. A call that came to nothing gets the plain view. */
const renderCall = ({ status }: ToolPart): unknown => (/failed|denied|canceled/.test(status) ? undefined : nothing);

export default {
  standalone: true,
  styles: [styles, fieldStyles],
  render: (part, context) => (part.type === 'tool' ? renderCall(part) : render(part, context)),
} satisfies View<DataPart | ToolPart, PartContext> & Pick<CallLook, 'standalone'>;
