// Row, Column, List, Card, Divider and Tabs.
import { repeat } from 'lit/directives/repeat.js';
import { asRecords } from '../../../toolkit/core.js';
import { html, nothing } from '../../../toolkit/ui.js';
import { textOf } from '../evaluate.js';
import type { Node } from '../tree.js';
import type { Component } from './drawing.js';

/** By key, so that a field stays the same element when the agent adds something before it. */
function each({ children }: Node, draw: (child: Node) => unknown): unknown {
  // `repeat` would draw them later, and headings must be drawn in the order in which they are read.
  const drawn = children.map(draw);
  return repeat(
    children,
    ({ key }) => key,
    (_, index) => drawn[index],
  );
}

const stack =
  (className: string): Component =>
  (node, { draw }) =>
    html`<div class=${className} data-justify=${textOf(node.props.justify)} data-align=${textOf(node.props.align)}>${each(node, draw)}</div>`;

export const row = stack('a2ui-row');
export const column = stack('a2ui-column');
export const card = stack('a2ui-column a2ui-card');

export const list: Component = (node, { draw }) => {
  const { direction, align, listStyle } = node.props;
  // A row of items may scroll, so the keyboard must reach it.
  const isSideways = direction === 'horizontal';
  // Safari takes the role from a list that has no markers.
  return html`<ul class="a2ui-list" role="list" ?data-sideways=${isSideways} tabindex=${isSideways ? 0 : nothing} data-align=${textOf(align)} data-markers=${textOf(listStyle)}>${each(node, (child) => html`<li>${draw(child)}</li>`)}</ul>`;
};

export const divider: Component = ({ props }) =>
  html`<hr class="a2ui-divider" aria-orientation=${props.axis === 'vertical' ? 'vertical' : nothing} />`;

export const tabs: Component = (node, { state, context, draw }) => {
  const titles = asRecords(node.props.tabs).map(({ title }, index) => textOf(title) || index + 1);
  const last = titles.length - 1;
  if (last < 0) return nothing;
  const selected = Math.min(Number(state.stateOf(node).tab ?? 0), last);
  const id = state.idOf(node);
  const select = (index: number): void => {
    state.stateOf(node).tab = index;
    context.redraw();
  };
  const handleKey = (event: KeyboardEvent): void => {
    const tabList = event.currentTarget as HTMLElement;
    const step = tabList.matches(':dir(rtl)') ? -1 : 1;
    const next = { ArrowRight: selected + step, ArrowLeft: selected - step, Home: 0, End: last }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    const index = (next + titles.length) % titles.length;
    select(index);
    (tabList.children[index] as HTMLElement).focus();
  };
  const tab = (title: unknown, index: number): unknown =>
    html`<button type="button" role="tab" id="${id}-${index}" aria-selected=${index === selected} aria-controls=${id} tabindex=${index === selected ? 0 : -1} @click=${() => select(index)}>${title}</button>`;
  const children = node.children.filter(({ index }) => index === selected);
  return html`<div class="a2ui-tabs" role="tablist" @keydown=${handleKey}>${titles.map(tab)}</div>
    <div class="a2ui-column" role="tabpanel" id=${id} aria-labelledby="${id}-${selected}" tabindex="0">${each({ ...node, children }, draw)}</div>`;
};
