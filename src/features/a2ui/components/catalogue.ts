// Draws each node with the host's component of that name, or else with the basic catalogue's.
import { lookup } from '../../../toolkit/core.js';
import { type A2uiComponent, drawView, truncate } from '../../../toolkit/messages.js';
import { html, icon, nothing } from '../../../toolkit/ui.js';
import { numberOf } from '../evaluate.js';
import '../strings.js';
import type { Node } from '../tree.js';
import { button, modal } from './buttons.js';
import { choicePicker } from './choice-picker.js';
import { iconView, image, player, text } from './content.js';
import { accessibilityOf, type Component, type Drawing } from './drawing.js';
import { checkBox, dateTimeInput, slider, textField } from './fields.js';
import { card, column, divider, list, row, tabs } from './layout.js';
import { columnsOf } from './tables.js';

const MAX_NAME_LENGTH = 60;

/** These put their accessible label on their own control or picture. */
const SELF_NAMED: Record<string, Component> = {
  AudioPlayer: player,
  Button: button,
  CheckBox: checkBox,
  ChoicePicker: choicePicker,
  DateTimeInput: dateTimeInput,
  Icon: iconView,
  Image: image,
  Modal: modal,
  Slider: slider,
  TextField: textField,
  Video: player,
};

const BASIC = new Map(
  Object.entries({
    ...SELF_NAMED,
    Card: card,
    Column: column,
    Divider: divider,
    List: list,
    Row: row,
    Tabs: tabs,
    Text: text,
  }),
);

/** What it contains may still be of use. */
const unknown: Component = (node, drawing) =>
  html`<p class="a2ui-notice">${icon('info')}${drawing.context.t('a2uiUnknown', { name: truncate(node.type, MAX_NAME_LENGTH) })}</p>${node.children.length ? column(node, drawing) : nothing}`;

const component: Component = (node, drawing) => {
  const { state, context } = drawing;
  const view = lookup('a2uiComponents', node.type);
  const fallback = (): unknown => (BASIC.get(node.type) ?? unknown)(node, drawing);
  if (!view) return fallback();
  const value: A2uiComponent = {
    id: node.id,
    props: node.props,
    children: node.children.map(drawing.draw),
    error: state.errorOf(node, context),
    set: (name, entered) => drawing.set(node, name, entered),
    act: (label = '') => drawing.press(node, label),
  };
  const { host, session, t } = context;
  return drawView(view, value, { host, session, t, state: state.stateOf(node), key: node.key, fallback });
};

function drawNode(node: Node, drawing: Drawing): unknown {
  const weight = numberOf(node.props.weight);
  const { label, description } = accessibilityOf(node);
  const isGroup = Boolean(label || description) && !Object.hasOwn(SELF_NAMED, node.type);
  const columns = columnsOf(node);
  const style = `${weight > 0 ? `flex-grow:${weight};` : ''}${columns ? `grid-template-columns:${columns}` : ''}`;
  // A table may scroll, so the keyboard must reach it.
  const tabIndex = columns && columns !== 'subgrid' ? 0 : nothing;
  const direction = node.parent ? undefined : drawing.state.directionOf(drawing.tree);
  // A page's policy may forbid the style attribute, and allows the property.
  return html`<div class="a2ui-item" data-type=${node.type} ?data-weighted=${weight > 0} ?data-table=${columns} .style=${style} tabindex=${tabIndex} dir=${direction ?? nothing} role=${isGroup ? 'group' : nothing} aria-label=${(isGroup && label) || nothing} aria-description=${(isGroup && description) || nothing}>${component(node, drawing)}</div>`;
}

/** Opens the dialogs that an element is in, from the outermost. */
function openAround(element: Element): void {
  const dialog = element.parentElement?.closest('dialog');
  if (!dialog) return;
  openAround(dialog);
  dialog.showModal();
}

/** `onInput` is called after the user has changed a value. */
export function drawSurface(given: Pick<Drawing, 'tree' | 'state' | 'context'> & { onInput(): void }): unknown {
  const { tree, state, context, onInput } = given;
  const find = (node: Node): HTMLElement | null | undefined =>
    context.host.shadowRoot?.getElementById(state.idOf(node));
  const drawn = new Map<Node, unknown>();
  const drawing: Drawing = {
    ...given,
    headingLevel: 1,
    // A host's component that gives way to ours asks for its children a second time.
    draw: (node) => drawn.get(node) ?? drawn.set(node, drawNode(node, drawing)).get(node),
    set(node, name, value) {
      state.enter(node, name, value, context);
      onInput();
      context.redraw();
    },
    press(node, label) {
      const wrong = state.press(node, label, tree, context);
      context.redraw();
      if (!wrong && state.sending !== node.key) return;
      queueMicrotask(() => {
        const control = wrong && find(wrong);
        const dialog = find(node)?.closest('dialog');
        // The message, or the field to correct, would be behind the dialog.
        if (!wrong || (control && !dialog?.contains(control))) dialog?.close();
        if (control) openAround(control);
        control?.focus();
      });
    },
  };
  return drawing.draw(tree.nodes[0] as Node);
}
