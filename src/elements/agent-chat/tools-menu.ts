import { html, nothing } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { ToolGroup } from '../../core/tools.js';
import { icon } from '../../ui/views/icons.js';
import type { Translate } from '../../ui/strings/strings.js';
import { PICKER_PARTS } from '../../ui/element/exported-parts.js';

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
