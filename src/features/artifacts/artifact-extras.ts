import type { css, CSSResult, html } from 'lit';
import { createExtraRegistry } from '../../core/extras.js';
import type { iconButton } from '../../ui/views/icon-button.js';
import type { icon } from '../../ui/views/icons.js';
import type { Translate } from '../../ui/strings/strings.js';

export type ViewStyles = (tag: typeof css) => CSSResult;

/** How the reader has sorted and paged a table. */
export interface TableState {
  column?: number;
  isDescending?: boolean;
  page?: number;
}

/** What the viewer lends to an extra. A module that both imported would be split out of the bundle. */
export interface ViewKit {
  html: typeof html;
  icon: typeof icon;
  iconButton: typeof iconButton;
  t: Translate;
  /** The viewer's, in pixels. */
  width: number;
  table: TableState;
  /** Aborts when other content takes its place. */
  signal: AbortSignal;
  scriptUrl(url: string): string;
  adopt(styles: ViewStyles): void;
  picture(svg: string, width: number): unknown;
  redraw(): void;
}

/** Reads content once, and gives the way to draw it. If it throws, the message shows above the source. */
export type ArtifactView = (content: string, kit: ViewKit, before: string) => Promise<() => unknown> | (() => unknown);

export const { extras: artifactExtras, useExtra } =
  createExtraRegistry<Record<'chart' | 'csv' | 'diff', ArtifactView>>();
