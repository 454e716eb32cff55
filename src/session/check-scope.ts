import { type PersistOptions, persistScopeOf } from './persist.js';

/** Throws if the settings now hold another agent's address or another person's key. A storage calls it before each request. */
export function checkPersistScope(options: PersistOptions, scope: string): void {
  if (persistScopeOf(options) !== scope) throw new Error('The agent or the person has changed.');
}
