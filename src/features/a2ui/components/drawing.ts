// What the components of a surface are drawn with.
import { asRecord, type Json } from '../../../toolkit/core.js';
import type { PartContext } from '../../../toolkit/messages.js';
import { html, nothing } from '../../../toolkit/ui.js';
import { textOf } from '../evaluate.js';
import type { SurfaceState } from '../surface-state.js';
import type { Node, Tree } from '../tree.js';

/** One drawing of one surface. */
export interface Drawing {
  tree: Tree;
  state: SurfaceState;
  context: PartContext;
  /** The level of the last heading so far. */
  headingLevel: number;
  draw(node: Node): unknown;
  set(node: Node, name: string, value: Json): void;
  press(node: Node, label: string): void;
}

export type Component = (node: Node, drawing: Drawing) => unknown;

/** What the agent gives a screen reader in place of the visible text, and beside it. */
export function accessibilityOf({ props }: Node): { label: string; description: string } {
  const { label, description } = asRecord(props.accessibility);
  return { label: textOf(label), description: textOf(description) };
}

/** The modal that a press on this node opens. */
export function modalOpenedBy(node: Node): Node | undefined {
  const { parent, index } = node;
  return parent?.type === 'Modal' ? (index ? undefined : parent) : parent && modalOpenedBy(parent);
}

export const errorView = (id: string, error: string | undefined, role?: 'alert'): unknown =>
  error
    ? html`<small class="a2ui-error" id="${id}-error" role=${role ?? nothing} dir="auto">${error}</small>`
    : nothing;
