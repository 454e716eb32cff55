// Text, Icon, Image, Video and AudioPlayer.
import { markdown } from '../../../toolkit/content.js';
import { guardedImage, hostOf, mayShowImage, type PartContext } from '../../../toolkit/messages.js';
import { html, icon, nothing } from '../../../toolkit/ui.js';
import { textOf } from '../evaluate.js';
import '../strings.js';
import { accessibilityOf, type Component } from './drawing.js';
import { catalogueIcon } from './icons.js';

type Options = PartContext['markdown'];

/** Most texts have none of these, and a parser for each would be slow. One line such as `- 5` or `> 90%` is no block. */
export const MAYBE_MARKDOWN = /[\n*_~`[\\&]|\$[^$]*\$|:\/\/|www\.|^\s*#+\s/;
/** On its own, this is a value such as a masked number or a missing amount, and no rule or list. */
const ONLY_MARKS = /^[\s*_#>+~`-]*$/;
const HEADING_MARK = /^ {0,3}(#{1,6})\s+/gm;

const plainOptions = new WeakMap<Options, Options>();

/** The thread's options, without raw HTML, which the catalogue rules out. */
function optionsFor(options: Options): Options {
  if (!plainOptions.has(options))
    plainOptions.set(options, { ...options, allowHtml: false, fadeText: false, showsSource: true });
  return plainOptions.get(options) as Options;
}

export const text: Component = ({ props }, drawing) => {
  const variant = textOf(props.variant);
  const size = Number(/^h([1-6])$/.exec(variant)?.[1] ?? 0);
  const written = textOf(props.text);
  const source = size ? written.replace(HEADING_MARK, '') : written;
  if (!source.trim()) return nothing;
  // Agents choose a variant for its size, so the levels are made to follow each other.
  if (size) drawing.headingLevel = Math.min(size, drawing.headingLevel + 1);
  for (const [, marks = ''] of source.matchAll(HEADING_MARK)) drawing.headingLevel = marks.length;
  const isMarkdown = MAYBE_MARKDOWN.test(source) && !ONLY_MARKS.test(source);
  const content = isMarkdown ? markdown(source, false, optionsFor(drawing.context.markdown)) : source;
  return html`<div class="a2ui-text" data-variant=${variant} dir="auto" role=${size ? 'heading' : nothing} aria-level=${size ? drawing.headingLevel : nothing}>${content}</div>`;
};

export const iconView: Component = (node) => {
  const { label } = accessibilityOf(node);
  return html`<span class="a2ui-icon" role=${label ? 'img' : nothing} aria-label=${label || nothing}>${catalogueIcon(node.props.name)}</span>`;
};

export const image: Component = (node, { context }) => {
  const { url, description, variant, fit } = node.props;
  const src = textOf(url);
  const alt = accessibilityOf(node).label || textOf(description);
  // A small placeholder has no room to name the host.
  const host = src && !mayShowImage(src, context.markdown) && hostOf(src);
  return html`<div class="a2ui-image" data-variant=${textOf(variant)} data-fit=${textOf(fit)} title=${host || nothing}>${src ? guardedImage(src, alt, context.markdown) : nothing}</div>`;
};

/** A request for a video tells its host as much as one for an image, so the same policy decides. */
export const player: Component = (node, { state, context }) => {
  const { t, markdown: permissions } = context;
  const isVideo = node.type === 'Video';
  const src = textOf(node.props.url).trim();
  const caption = textOf(node.props.description);
  const name = accessibilityOf(node).label || caption || t(isVideo ? 'a2uiVideo' : 'a2uiAudio');
  const id = state.idOf(node);
  if (/^data:(audio|video)\//i.test(src) || mayShowImage(src, permissions)) {
    if (isVideo)
      return html`<video class="a2ui-player" id=${id} controls playsinline preload="metadata" aria-label=${name} src=${src}></video>`;
    return html`${caption ? html`<span class="muted" dir="auto">${caption}</span>` : nothing}<audio class="a2ui-player" id=${id} controls preload="metadata" aria-label=${name} src=${src}></audio>`;
  }
  const host = src && hostOf(src);
  const load = (): void => {
    permissions.loadedImages.add(src);
    context.redraw();
  };
  const button = html`<button type="button" class="button outlined" id=${id} @click=${load}>${t(isVideo ? 'a2uiLoadVideo' : 'a2uiLoadAudio')}</button>`;
  return html`<span class="image-placeholder">${host ? catalogueIcon(isVideo ? 'play' : 'volumeUp') : icon('barred')}<bdi>${name}</bdi> <bdi class="muted">${host}</bdi> ${host ? button : nothing}</span>`;
};
