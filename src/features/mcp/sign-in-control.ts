import { errorText, hostOf, isRepeatClick } from '../../toolkit/messages.js';
import type { ToolGroup } from '../../toolkit/tools.js';
import { css, html, nothing, type Session, type View } from '../../toolkit/ui.js';

const following = new WeakSet<AbortSignal>();

const styles = css`
  .mcp-sign-in {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-1) var(--_space-2);
    align-items: center;
    min-inline-size: 0;
  }
  .mcp-sign-in > .button {
    max-inline-size: 100%;
    border-radius: var(--_radius-round);
  }
  .mcp-sign-in > [role='alert'] {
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
    const renderButton = ({ url = '', error, signIn }: ToolGroup): unknown =>
      html`<span class="mcp-sign-in">
        <button type="button" class="button outlined" @click=${(event: Event) => isRepeatClick(event) || signIn?.()}><span class="truncate">${t('signInTo', { host: hostOf(url) ?? url })}</span></button>
        ${error && error.code !== 'mcp_sign_in' ? html`<span role="alert">${errorText(t, error)}</span>` : nothing}
      </span>`;
    const waiting = toolbox.groups.filter(({ signIn }) => signIn);
    return waiting.length ? waiting.map(renderButton) : nothing;
  },
} satisfies View<Session>;
