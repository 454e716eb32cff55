import { Failure, ownError } from '../core/errors.js';
import { load } from '../core/registry/loadable.js';
import { lookup, type Services } from '../core/registry/registry.js';

/** Rejects with a `Failure` if the service is not registered or cannot be loaded. */
export async function loadService<N extends keyof Services>(name: N): Promise<Services[N]> {
  const service = await load(lookup('services', name)).catch(console.warn);
  if (!service) throw new Failure(ownError('missing_extra', { name }));
  return service as Services[N];
}
