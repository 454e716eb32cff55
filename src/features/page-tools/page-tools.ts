import type { PageToolsService } from '../../toolkit/tools.js';
import { Catalog } from './catalog.js';
import { PageCalls } from './page-calls.js';

export default {
  create(host) {
    const askUser = (): void => queueMicrotask(calls.askUser);
    const catalog = new Catalog(host, askUser);
    const calls = new PageCalls(host, catalog);
    host.store.onEvent(({ type }) => type === 'restore' && askUser());
    return { catalog, calls };
  },
} satisfies PageToolsService;
