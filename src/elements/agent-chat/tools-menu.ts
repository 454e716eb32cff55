import { css, html, nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { ToolGroup } from '../../core/tools.js';
import { icon } from '../../design/icons.js';
import type { Translate } from '../../design/strings.js';
import { PICKER_PARTS } from '../shared/exported-parts.js';

class ToolsMenu extends AsyncDirective {
  /** A long list costs nothing until it is asked for. */
  #wasOpened = false;

  render(groups: readonly ToolGroup[], t: Translate): unknown {
    if (!groups.length) return nothing;
    const handleToggle = (event: Event): void => {
      const popover = event.target as HTMLElement;
      // The browser does not give focus back from a shadow root inside the popover.
      if (popover.matches(':focus-within')) (popover.previousElementSibling as HTMLElement).focus();
      this.#wasOpened = true;
      this.setValue(this.render(groups, t));
    };
    const hasFailed = groups.some(({ status }) => status === 'failed');
    return html`<button slot="tools" part="tools" type="button" class="icon-button ${hasFailed ? 'troubled' : ''}" popovertarget="tools" aria-label=${t('tools')} title=${t(hasFailed ? 'mcpFailed' : 'tools')}>
        ${icon('sliders')}
      </button>
      <div slot="tools" id="tools" popover role="dialog" aria-label=${t('tools')} @beforetoggle=${handleToggle}>
        ${this.#wasOpened ? html`<agent-tool-picker part="picker" exportparts=${PICKER_PARTS}></agent-tool-picker>` : nothing}
      </div>`;
  }
}

/** The composer's Tools button and its popover, where there are any tools. */
export const toolsMenu = directive(ToolsMenu);

export const toolsMenuStyles = css`
  [part="tools"] {
    position: relative;
    margin-block-end: 1px;
    border-radius: var(--_radius-round);
  }
  .troubled::after {
    content: '';
    position: absolute;
    inset-block-start: 2px;
    inset-inline-end: 2px;
    border: 4px solid var(--_danger);
    border-radius: 50%;
  }
  #tools {
    inline-size: min(380px, 100vw - 2 * var(--_space-6));
    max-block-size: min(480px, 100% - 24px);
    padding: 0;
    border: var(--_hairline);
    border-radius: var(--_radius-l);
    background: var(--_raised);
    box-shadow: var(--_shadow);
    cursor: auto;
  }
  /* Elsewhere it opens in the middle of the window. */
  @supports (position-area: top) {
    #tools {
      inset: auto;
      margin: var(--_space-4) 0;
      position-area: block-start span-inline-end;
      position-try: most-block-size flip-block;
    }
  }
`;
