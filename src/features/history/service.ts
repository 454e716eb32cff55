import { AgentStore } from '../../toolkit/core.js';
import type { HistoryBacklog, HistoryHost, PersistOptions, SessionHistory } from '../../toolkit/history.js';
import { ThreadHistory } from './thread-history.js';
import { Threads } from './threads.js';

const ignore = (): void => undefined;

export default {
  create: (host: HistoryHost, { isRestored }: HistoryBacklog): SessionHistory =>
    new ThreadHistory(host, isRestored ? { start: 0 } : undefined),

  clear(options: PersistOptions): Promise<void> {
    const history = new Threads({ store: new AgentStore(), suspend: ignore, resume: ignore }, options);
    history.configure();
    history.close();
    return history.clear();
  },
};
