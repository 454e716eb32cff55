// Button and Modal.
import { markdownText } from '../../../toolkit/content.js';
import { asRecord, asString } from '../../../toolkit/core.js';
import { guardedImage, humanise, isRepeatClick, mayShowImage, onEscape } from '../../../toolkit/messages.js';
import { html, icon, iconButton, nothing } from '../../../toolkit/ui.js';
import { textOf } from '../evaluate.js';
import type { Node } from '../tree.js';
import { MAYBE_MARKDOWN } from './content.js';
import { accessibilityOf, type Component, type Drawing, errorView, modalOpenedBy } from './drawing.js';
import { catalogueIcon } from './icons.js';

const VARIANTS = new Map([
  ['primary', 'primary'],
  ['borderless', 'a2ui-borderless'],
  ['text', 'a2ui-borderless'],
]);

const subtreeOf = (node: Node): Node[] => [node, ...node.children.flatMap(subtreeOf)];

/** The button that opens a modal with this trigger. One inside another modal opens that. */
function openerIn(node: Node): Node | undefined {
  if (node.type === 'Button') return node;
  return node.type === 'Modal' ? undefined : node.children.map(openerIn).find(Boolean);
}

function wordsOf({ type, props }: Node, { context }: Drawing): string {
  const source = type === 'Image' ? '' : textOf(props.text ?? props.label);
  const isMarkdown = type === 'Text' && MAYBE_MARKDOWN.test(source);
  return (
    (isMarkdown && [...markdownText(source, { limits: context.markdown.limits })].join('').trim()) || source.trim()
  );
}

/** A button cannot hold links or controls, so it shows only the words and pictures of what it contains. */
function labelOf(node: Node, drawing: Drawing): { content: unknown[]; words: string; name: string } {
  const { markdown } = drawing.context;
  const nodes = subtreeOf(node);
  const texts = nodes.map((inner) => wordsOf(inner, drawing));
  const content = nodes.map(({ type, props }, index) => {
    if (type === 'Icon') return catalogueIcon(props.name);
    if (type !== 'Image') return texts[index] ? html`<bdi>${texts[index]}</bdi>` : nothing;
    const src = textOf(props.url);
    return mayShowImage(src, markdown) ? guardedImage(src, '', markdown) : icon('image');
  });
  const words = texts.filter(Boolean).join(' ');
  const find = (read: (inner: Node) => string | undefined): string | undefined => nodes.map(read).find(Boolean);
  const name =
    accessibilityOf(node).label ||
    words ||
    find((inner) => accessibilityOf(inner).label || asString(inner.props.description)) ||
    humanise(find(({ props }) => asString(props.name)) ?? node.id);
  return { content, words, name };
}

export const button: Component = (node, drawing) => {
  const { state, context } = drawing;
  const id = state.idOf(node);
  const opened = modalOpenedBy(node);
  const { content, words, name } = labelOf(node, drawing);
  const sends = !opened && !asRecord(node.source.action).functionCall;
  const isBlocked = sends && Boolean(state.sending ?? !context.session);
  const error = state.errorOf(node, context);
  const handleClick = (event: Event): void => {
    if (isBlocked || isRepeatClick(event)) return;
    const dialog = opened && (context.host.shadowRoot?.getElementById(state.idOf(opened)) as HTMLDialogElement | null);
    dialog?.showModal();
    // Every button must have an action. That of a trigger is sent only if the agent has yet to fill the dialog.
    if (!opened?.children[1]) drawing.press(node, name);
  };
  // It is never `disabled`, which would drop its focus.
  return html`<button type="button" id=${id} class="button a2ui-button ${VARIANTS.get(textOf(node.props.variant)) ?? 'outlined'}" ?data-wordless=${!words} aria-label=${name === words ? nothing : name} title=${words ? nothing : name} aria-description=${accessibilityOf(node).description || nothing} aria-haspopup=${opened ? 'dialog' : nothing} aria-disabled=${isBlocked || nothing} aria-describedby=${error ? `${id}-error` : nothing} @click=${handleClick}>${state.sending === node.key ? icon('spinner') : nothing}${content}</button>${errorView(id, error, 'alert')}`;
};

export const modal: Component = (node, drawing) => {
  const { state, context, draw } = drawing;
  const [trigger, content] = [0, 1].map((place) => node.children.find(({ index }) => index === place));
  if (!trigger) return nothing;
  const id = state.idOf(node);
  const ownButton = openerIn(trigger);
  const opener = ownButton ? draw(trigger) : button(trigger, drawing);
  const close = (): void => (context.host.shadowRoot?.getElementById(id) as HTMLDialogElement).close();
  // A click on the backdrop has the dialog itself as its target.
  const handleClick = ({ target, currentTarget }: Event): unknown => target === currentTarget && close();
  // What a closed dialog holds must not decide the level of the next heading.
  const { headingLevel } = drawing;
  const body = content ? draw(content) : nothing;
  drawing.headingLevel = headingLevel;
  return html`${opener}<dialog class="a2ui-dialog" id=${id} aria-label=${accessibilityOf(node).label || labelOf(ownButton ?? trigger, drawing).name} @click=${handleClick} @keydown=${onEscape(close)}>
    <div>${body}${iconButton(context.t('close'), 'close', close)}</div>
  </dialog>`;
};
