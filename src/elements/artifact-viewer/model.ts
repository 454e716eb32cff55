import { html, nothing, type TemplateResult } from 'lit';
import type { ArtifactPart } from '../../core/transcript.js';
import type { MarkdownContext } from '../../ui/element/markdown-context.js';
import type { ArtifactKind } from '../../features/artifacts/artifact-kinds.js';
import type { ArtifactMode, ArtifactState } from '../../session/view-state.js';

/** What the parts of the viewer draw from. */
export interface ViewerModel {
  /** The version on show, and all versions of its artifact. */
  artifact: ArtifactPart;
  versions: ArtifactPart[];
  kind: ArtifactKind;
  title: string;
  isGrowing: boolean;
  state: ArtifactState;
  context: MarkdownContext;
  scripts: string;
  sandboxSrc: string;
  root: ShadowRoot;
  /** The `state` of a registered view, for this artifact. */
  stateOf(mode: ArtifactMode): Record<string, unknown>;
  /** Changes the state and redraws. `focus` is a selector for what takes focus afterwards. */
  change(fields: ArtifactState, focus?: string): void;
  choose(artifact: ArtifactPart): void;
  /** Saves the user's version. Returns false if the host canceled the event. */
  save(content: string): boolean;
}

export const BODY = '[part=body]';

export const textButton = (label: string, action: () => void, look = 'outlined'): TemplateResult =>
  html`<button type="button" class="button ${look}" @click=${action}>${label}</button>`;

export const notice = (text: string, controls: unknown = nothing): TemplateResult =>
  html`<div part="notice"><span role="status">${text}</span>${controls}</div>`;
