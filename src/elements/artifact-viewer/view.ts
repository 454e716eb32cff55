import { html, nothing, type TemplateResult } from 'lit';
import type { ArtifactPart } from '../../core/transcript.js';
import type { MarkdownContext } from '../../ui/element/markdown-context.js';
import type { ArtifactKind } from '../../features/artifacts/artifact-kinds.js';
import type { ArtifactState } from '../../session/view-state.js';

/** What the parts of the viewer draw from. */
export interface View {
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
  redraw(): void;
  /** Changes the state and redraws. `focus` selects what takes focus then, for a control that goes away. */
  change(fields: ArtifactState, focus?: string): void;
  choose(artifact: ArtifactPart): void;
  /** Asks for the user's version, and says whether the page let that go ahead. */
  save(content: string): boolean;
}

export const BODY = '[part=body]';

export const textButton = (label: string, action: () => void, look = 'outlined'): TemplateResult =>
  html`<button type="button" class="button ${look}" @click=${action}>${label}</button>`;

export const notice = (text: string, controls: unknown = nothing): TemplateResult =>
  html`<div part="notice"><span role="status">${text}</span>${controls}</div>`;
