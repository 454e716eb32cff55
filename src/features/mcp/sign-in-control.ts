import { errorText, hostOf, isRepeatClick } from '../../toolkit/messages.js';
import type { ToolGroup } from '../../toolkit/tools.js';
import { css, html, nothing, type Session, type View } from '../../toolkit/ui.js';
import './strings.js';

const following = new WeakSet<AbortSignal>();

const styles = css`
  /* It gives up letters before it leaves the row of the other controls. */
  .button.mcp-sign-in {
    flex: 1 1 7em;
    min-inline-size: 0;
    max-inline-size: max-content;
    border-radius: var(--_radius-round);
  }
  .mcp-sign-in-error {
    flex: 100%;
    order: -1;
    font: var(--_caption);
    color: var(--_danger);
  }
`;

/** A button in the composer for each server that waits for a sign-in. Few people would look for it among the tools. */
export default {
  styles,
  render({ toolbox }, { t, signal, redraw }) {
    if (!following.has(signal)) {
      following.add(signal);
      signal.addEventListener('abort', toolbox.subscribe(redraw));
    }
    const renderButton = ({ url = '', error, signIn }: ToolGroup): unknown => {
      const label = t('signInTo', { host: hostOf(url) ?? url });
      return html`<button type="button" class="button outlined mcp-sign-in" title=${label} @click=${(event: Event) => isRepeatClick(event) || signIn?.()}><span class="truncate">${label}</span></button>
        ${error && error.code !== 'mcp_sign_in' ? html`<span class="mcp-sign-in-error" role="alert">${errorText(t, error)}</span>` : nothing}`;
    };
    const waiting = toolbox.groups.filter(({ signIn }) => signIn);
    return waiting.length ? waiting.map(renderButton) : nothing;
  },
} satisfies View<Session>;
