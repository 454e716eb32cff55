// What `agent-chat` and an open launcher cannot be drawn without.
import { load } from '../../core/registry/loadable.js';
import { lookup, register, registered } from '../../core/registry/registry.js';
import sentText from '../../elements/agent-chat/sent-text.js';
import session from '../../elements/agent-session/eager.js';
import acpViews from '../../features/acp/lazy-views.js';
import standIns from '../../session/stand-ins.js';
import workspace from '../workspace.js';

export async function activate(): Promise<void> {
  // A control that came after the field would move it. If this fails, the composer says so.
  if (registered('composerControls').size) await load(lookup('services', 'controls')).catch(console.warn);
  for (const feature of [acpViews, standIns, sentText, session, workspace]) register(feature, { fallback: true });
}
