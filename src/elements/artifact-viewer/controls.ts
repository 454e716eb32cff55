import { html, nothing, type TemplateResult } from 'lit';
import { isBinaryArtifact } from '../../core/files/media-types.js';
import { prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import type { ArtifactPart } from '../../core/transcript.js';
import { hasLeft } from '../../ui/element/focus.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import { copyButton } from '../../ui/views/copy-button.js';
import { iconButton } from '../../ui/views/icon-button.js';
import { icon } from '../../ui/views/icons.js';
import { bytesOfDataUrl, download } from '../../security/download.js';
import type { ArtifactMode } from '../../session/view-state.js';
import { downloadNameOf } from './download-name.js';
import { startEditing } from './editor.js';
import { urlOf } from './previews.js';
import { artifactViewFor } from './registered-view.js';
import type { ViewerModel } from './model.js';
import '../../features/artifacts/strings.js';

/** More artifacts than this are a tree, if any has a path. */
const MAX_TABS = 4;

/** The latest versions as a tree of files, where they are many and that view is there. */
export function renderTree(
  artifacts: ArtifactPart[],
  { artifact, context: { t }, root, choose }: ViewerModel,
): unknown {
  const hasPaths = artifacts.length > MAX_TABS && artifacts.some(({ title }) => /\S[/\\]\S/.test(title));
  const view = hasPaths && prefetch(lookup('services', 'coding'))?.artifactTree;
  return view ? drawView(view, { artifacts, shown: artifact, choose }, { host: root.host, t }) : undefined;
}

/** One tab for each artifact, which leads to its latest version. */
export function renderTabs(tabs: ArtifactPart[], { artifact, context: { t }, root, choose }: ViewerModel): unknown {
  if (tabs.length < 2) return nothing;
  const selected = tabs.findIndex(({ id }) => id === artifact.id);
  const handleKeydown = (event: KeyboardEvent): void => {
    const step = root.host.matches(':dir(rtl)') ? -1 : 1;
    const to = { ArrowLeft: selected - step, ArrowRight: selected + step, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const tab = [...root.querySelectorAll<HTMLElement>('[role=tab]')].at(to % tabs.length);
    tab?.focus();
    tab?.click();
  };
  return html`<div part="tabs" role="tablist" aria-label=${t('artifacts')} @keydown=${handleKeydown}>${tabs.map(
    (part, index) =>
      html`<button type="button" role="tab" class="truncate" dir="auto" aria-controls="body" aria-selected=${index === selected} tabindex=${index === selected ? 0 : -1} @click=${() => choose(part)}>${part.title || t('artifact')}</button>`,
  )}</div>`;
}

export function modesOf({ artifact, kind, versions }: ViewerModel): ArtifactMode[] {
  if (isBinaryArtifact(artifact)) return ['preview'];
  const hasPreview = (kind !== 'code' && kind !== 'text') || artifactViewFor(artifact, kind);
  const modes: ArtifactMode[] = hasPreview ? ['preview', 'source'] : ['source'];
  return versions.length > 1 ? [...modes, 'changes'] : modes;
}

/** The switch between views, and the version stepper. */
export function renderNavigation(modes: ArtifactMode[], shown: ArtifactMode | undefined, model: ViewerModel): unknown {
  const { artifact, versions, context, change, choose } = model;
  const { t } = context;
  const index = versions.indexOf(artifact);
  const [previous, next] = [versions[index - 1], versions[index + 1]];
  const switcher = html`<div class="group switch">${modes.map(
    (mode) =>
      html`<button type="button" class="button" aria-pressed=${mode === shown} @click=${() => change({ mode })}>${t(mode)}</button>`,
  )}</div>`;
  const place = t('versionOf', { version: artifact.version, total: versions.at(-1)?.version ?? 1 });
  const stepper = html`<div class="group versions">${iconButton(t('previousVersion'), 'back', previous && (() => choose(previous)))}<span>${place}${artifact.author === 'user' ? ` · ${t('user')}` : ''}</span>${iconButton(t('nextVersion'), 'chevron', next && (() => choose(next)))}</div>`;
  if (modes.length < 2 && versions.length < 2) return nothing;
  return html`<div class="group navigation">${modes.length > 1 ? switcher : nothing}${versions.length > 1 ? stepper : nothing}</div>`;
}

/** In a narrow viewer, the styles turn these into a menu behind the first button. */
export function renderActions(model: ViewerModel): TemplateResult {
  const { artifact, state, context, root, change } = model;
  const { t } = context;
  const isFull = root.host.matches(':fullscreen');
  const text = (): string => state.draft?.text ?? artifact.content;
  const save = (): void =>
    download((isBinaryArtifact(artifact) && bytesOfDataUrl(urlOf(artifact))) || text(), downloadNameOf(model));
  const toggleFullScreen = (): void => void (isFull ? document.exitFullscreen() : root.host.requestFullscreen());
  const closeOnLeave = (event: FocusEvent): unknown => state.hasMenu && hasLeft(event) && change({ hasMenu: false });
  const closeOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !state.hasMenu) return;
    event.stopPropagation();
    event.preventDefault();
    change({ hasMenu: false }, '.more');
  };
  return html`<div class="group" @focusout=${closeOnLeave} @keydown=${closeOnEscape}><button type="button" class="icon-button more" aria-label=${t('artifactActions')} aria-expanded=${Boolean(state.hasMenu)} @click=${() => change({ hasMenu: !state.hasMenu })}>${icon('more')}</button><div class="group actions">${[
    isBinaryArtifact(artifact) ? nothing : iconButton(t('editArtifact'), 'edit', () => startEditing(model)),
    copyButton(t, text),
    iconButton(t('download'), 'download', save),
    document.fullscreenEnabled ? iconButton(t('fullScreen'), 'expand', toggleFullScreen, isFull) : nothing,
  ]}</div></div>`;
}
