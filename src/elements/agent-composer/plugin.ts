import type { CSSResultGroup, LitElement } from 'lit';
import type { Attachment } from '../../core/files/attachments.js';
import type { PendingFile } from '../../session/pending-files.js';
import type { Session } from '../../ui/element/session-context.js';
import type { AttachmentContext } from './tray-host.js';

export type ComposerElement = LitElement & {
  value: string;
  noAttachments: boolean;
  attach(files: File[]): void;
  submit(): void;
};

/** What applies to the composer at one moment. A plugin draws only while there is a session. */
export type ComposerContext = AttachmentContext & { session: Session };

/** Where a plugin can draw: above the field, in the row of controls, and just before Send. */
export type Place = 'renderAbove' | 'renderControls' | 'renderButtons';

export type ComposerPlugin = { [P in Place]?: (context: ComposerContext) => unknown };

/** A part of the composer that loads when a setting asks for it. Each composer makes one, and keeps it. */
export interface PluginService<Plugin extends ComposerPlugin = ComposerPlugin> {
  styles?: CSSResultGroup;
  create(host: ComposerElement, getContext: () => AttachmentContext): Plugin;
}

/** The plugin that has a say in what is sent, and when. */
export interface InputPlugin extends ComposerPlugin {
  /** There is something to send, even with no text. */
  readonly hasDraft: boolean;
  /** The message that the field's text makes, with its quotes and the ids of its mentions. */
  compose(text: string): string;
  /** Sends or queues the message that this text makes. A command that runs in the page leaves the files where they are. */
  send(text: string, takeFiles: () => Attachment[]): unknown;
  /** Makes a file of text that was pasted into the field. */
  attachPasted(text: string): void;
  renderFileButton(file: PendingFile): unknown;
}

declare module '../../core/registry/registry.js' {
  interface Services {
    composerInput: PluginService<InputPlugin>;
    modelControls: PluginService;
  }
}
