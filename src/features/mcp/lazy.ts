import type { Feature } from '../../toolkit/core.js';

function loadMcp(): Promise<typeof import('./mcp.js')> {
  // The SDK's Zod tries `new Function` while it loads, which a strict page policy reports, unless this global is set.
  const scope = globalThis as { document?: unknown; __zod_globalConfig?: { jitless?: boolean } };
  if (scope.document) (scope.__zod_globalConfig ??= {}).jitless ??= true;
  return import('./mcp.js');
}

export default { services: { mcp: loadMcp } } satisfies Feature;
