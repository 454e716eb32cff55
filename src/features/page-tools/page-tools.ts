import type { PageToolsService } from '../../toolkit/tools.js';
import { Catalog } from './catalog.js';
import { PageCalls } from './page-calls.js';

export default {
  create(host) {
    const catalog = new Catalog(host);
    return { catalog, calls: new PageCalls(host, catalog) };
  },
} satisfies PageToolsService;
