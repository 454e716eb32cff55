/**
 * Zod tries `new Function` unless it is told not to, which a strict page policy reports as a breach.
 * It does so while the library that uses it loads, and this global is the one way to tell it before that.
 */
export function keepZodFromEval(): void {
  const scope = globalThis as { document?: unknown; __zod_globalConfig?: { jitless?: boolean } };
  if (scope.document) (scope.__zod_globalConfig ??= {}).jitless ??= true;
}
