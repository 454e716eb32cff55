import type { StorageLocation } from './location.js';

/** What one tab tells the others. Without an id, it is about every conversation. */
export interface TabMessage {
  id?: string;
  isDeleted?: boolean;
}

/** The channel to other tabs that store their conversations in the same location. */
export class OtherTabs {
  #channel?: BroadcastChannel;

  constructor(private readonly onMessage: (message: TabMessage) => void) {}

  listen(location: StorageLocation | undefined): void {
    if (!location?.isShared || this.#channel) return;
    this.#channel = new BroadcastChannel(location.name);
    this.#channel.onmessage = ({ data }) => this.onMessage(data as TabMessage);
  }

  close(): void {
    this.#channel?.close();
    this.#channel = undefined;
  }

  post(location: StorageLocation | undefined, message: TabMessage): void {
    if (!location?.isShared) return;
    if (this.#channel?.name === location.name) return this.#channel.postMessage(message);
    if (!message.isDeleted) return;
    // A session that has closed, or moved on, must still tell other tabs of a deletion.
    const channel = new BroadcastChannel(location.name);
    channel.postMessage(message);
    channel.close();
  }
}
