import { Listeners } from '../util/listeners.js';

const listeners = new Listeners<[]>();
let revision = 0;

/** Goes up whenever a feature is registered, or a load ends. */
export const registryRevision = (): number => revision;

/** Calls back at those times. Returns the way to stop. */
export const onRegistryChange = (listener: () => void): (() => void) => listeners.add(listener);

export function notifyChange(): void {
  revision++;
  listeners.call();
}
