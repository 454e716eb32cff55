import type { Feature } from '../../toolkit/core.js';

export default {
  services: {
    protobuf: () => {
      // Zod tries `new Function` as `@ag-ui/proto` loads, which a strict page policy reports. This global prevents it.
      const scope = globalThis as { document?: unknown; __zod_globalConfig?: { jitless?: boolean } };
      if (scope.document) (scope.__zod_globalConfig ??= {}).jitless ??= true;
      return import('./protobuf.js');
    },
  },
} satisfies Feature;
