import { css, html, nothing } from 'lit';
import { withoutMentionIds } from '../../core/mentions.js';
import type { Feature } from '../../core/registry/registry.js';
import type { TextPart } from '../../core/transcript.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import type { WorkspaceHost } from './workspace-host.js';

const styles = css`
  .sent {
    justify-self: end;
    max-inline-size: var(--_bubble-width, 80%);
    margin: var(--_space-1) 0;
    padding: 10px var(--_space-4);
    border-radius: var(--_radius-xl);
    background: var(--_fill);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
`;

/** Until the stream has loaded, the message that was just sent shows where that will draw it. */
function render(host: WorkspaceHost): unknown {
  const message = customElements.get('agent-stream') ? undefined : host.store.getSnapshot().history.at(-1);
  const part = message?.parts.find((part): part is TextPart => part.type === 'text');
  if (!part) return nothing;
  adoptStyles(host, styles);
  return html`<p class="sent" dir="auto">${withoutMentionIds(part.text)}</p>`;
}

export default { services: { sentText: { render } } } satisfies Feature;
