import type { StorageLocation } from './location.js';

/** What one tab tells the others. Without an id, it is about every conversation. */
export interface TabMessage {
  id?: string;
  isDeleted?: boolean;
}

/** The channel to other tabs that store their conversations in the same location. */
export class OtherTabs {
  #channel?: BroadcastChannel;

  constructor(private readonly location: StorageLocation | undefined) {}

  listen(onMessage: (message: TabMessage) => void): void {
    if (!this.location?.isShared) return;
    this.#channel ??= new BroadcastChannel(this.location.name);
    this.#channel.onmessage = ({ data }) => onMessage(data as TabMessage);
  }

  close(): void {
    this.#channel?.close();
    this.#channel = undefined;
  }

  post(message: TabMessage): void {
    if (this.#channel) return this.#channel.postMessage(message);
    if (!this.location?.isShared || !message.isDeleted) return;
    // A session that has closed, or moved on, must still tell other tabs of a deletion.
    const channel = new BroadcastChannel(this.location.name);
    channel.postMessage(message);
    channel.close();
  }
}
