import { PICKER_PARTS } from '../../elements/agent-tool-picker/exported-parts.js';
import { html, icon, nothing, type Session, type View } from '../../toolkit/ui.js';
import { styles } from './tools-menu.styles.js';
import './strings.js';

/** The composer's Tools button and its popover. */
export default {
  styles,
  render({ toolbox: { groups } }, { t, state, redraw }) {
    const handleToggle = (event: Event): void => {
      const popover = event.target as HTMLElement;
      // The browser does not give focus back from a shadow root inside the popover.
      if (popover.matches(':focus-within')) (popover.previousElementSibling as HTMLElement).focus();
      // A long list costs nothing until it is asked for.
      state.wasOpened = true;
      redraw();
    };
    const hasFailed = groups.some(({ status }) => status === 'failed');
    return html`<button slot="tools" part="tools" type="button" class="icon-button ${hasFailed ? 'troubled' : ''}" popovertarget="tools" aria-label=${t('tools')} title=${t(hasFailed ? 'mcpFailed' : 'tools')}>
        ${icon('sliders')}
      </button>
      <div slot="tools" id="tools" popover role="dialog" aria-label=${t('tools')} @beforetoggle=${handleToggle}>
        ${state.wasOpened ? html`<agent-tool-picker part="picker" exportparts=${PICKER_PARTS}></agent-tool-picker>` : nothing}
      </div>`;
  },
} satisfies View<Session>;
