import { register } from '../../core/registry/registry.js';
import session from '../../elements/agent-session/eager.js';
import workspace from '../workspace.js';

export function activate(): void {
  for (const feature of [session, workspace]) register(feature, { fallback: true });
}
