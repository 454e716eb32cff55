import type { Place } from './place.js';

/** What one tab tells the others. Without an id, it is about every conversation. */
export interface News {
  id?: string;
  isDeleted?: boolean;
}

/** The line to the other tabs that keep their conversations in the same place. */
export class OtherTabs {
  #channel?: BroadcastChannel;

  constructor(private readonly onNews: (news: News) => void) {}

  listen(place: Place | undefined): void {
    if (!place?.isShared || this.#channel) return;
    this.#channel = new BroadcastChannel(place.name);
    this.#channel.onmessage = ({ data }) => this.onNews(data as News);
  }

  close(): void {
    this.#channel?.close();
    this.#channel = undefined;
  }

  tell(place: Place | undefined, news: News): void {
    if (!place?.isShared) return;
    if (this.#channel?.name === place.name) return this.#channel.postMessage(news);
    if (!news.isDeleted) return;
    // A session that has closed, or moved on, still owes other tabs the news of a deletion.
    const channel = new BroadcastChannel(place.name);
    channel.postMessage(news);
    channel.close();
  }
}
