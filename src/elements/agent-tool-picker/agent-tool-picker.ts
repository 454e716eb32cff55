import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { PageTool, ToolGroup, ToolOffer } from '../../core/tools.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { errorText, humanise } from '../../ui/strings/format.js';
import type { StringKey } from '../../ui/strings/strings.js';
import { icon } from '../../ui/views/icons.js';
import { hostOf } from '../../security/url-policy.js';
import { AgentElement } from '../../ui/element/agent-element.js';
import { toggle } from '../../ui/views/disclosure.js';
import { ask } from '../../ui/element/events.js';
import { ToolboxController } from '../../ui/controllers/toolbox-controller.js';
import { styles } from './agent-tool-picker.styles.js';
import { parameterList } from './parameters.js';
import '../../features/page-tools/strings.js';

const GROUP_TITLES = { page: 'pageTools', server: 'serverTools', mcp: 'mcpServer' } as const;

/**
 * The tools on offer from the page, the agent's server and MCP servers, each on or off.
 * @tag agent-tool-picker
 * @csspart group - The tools from one place.
 * @csspart tool - One tool.
 * @csspart parameters - A tool's parameters.
 * @fires {CustomEvent<{ name: string; isOn: boolean }>} agent-tool-toggle - The user turned a tool on or off. Cancel it to keep it as it was.
 */
export class AgentToolPicker extends AgentElement {
  static override styles = [baseStyles, styles];

  /** The tools to show, in place of the session's. */
  @property({ attribute: false }) toolbox?: ToolOffer;

  constructor() {
    super();
    new ToolboxController(this, () => this.#offer);
  }

  get #offer(): ToolOffer | undefined {
    return this.toolbox ?? this.session?.toolbox;
  }

  protected override render(): unknown {
    const groups = this.#offer?.groups ?? [];
    return groups.length
      ? groups.map((group) => this.#renderGroup(group))
      : html`<p class="empty">${this.t('noTools')}</p>`;
  }

  #renderGroup({ origin, name, url, status, error, tools, signIn, signOut }: ToolGroup): TemplateResult {
    const { t } = this;
    const title = name || t(GROUP_TITLES[origin]);
    const button = (label: StringKey, act: () => void): TemplateResult => {
      const press = (event: Event): void => {
        // The button is about to be removed, so focus moves to its group.
        (event.target as Element).closest<HTMLElement>('[part=group]')?.focus();
        act();
      };
      return html`<button type="button" class="button outlined" @click=${press}>${t(label)}</button>`;
    };
    const note =
      status === 'connecting'
        ? html`${icon('spinner')}${t('connecting')}`
        : status === 'failed'
          ? html`<span dir="auto">${error ? errorText(t, error) : t('failed')}</span>
              ${signIn ? button('signIn', signIn) : button('retry', () => this.#offer?.reconnect())}`
          : !tools.length && t('serverHasNoTools');
    // A server can give itself any name, so its host is always shown too.
    return html`<div part="group" role="group" tabindex="-1" aria-label=${title}>
      <div class="heading">
        <bdi class="truncate">${title}</bdi><bdi class="host">${url && (hostOf(url) ?? url)}</bdi>${signIn && status === 'ready' ? button('signIn', signIn) : nothing}${signOut && button('signOut', signOut)}
      </div>
      <div role="status">
        ${note ? html`<div class="note ${status}">${note}</div>` : nothing}
      </div>
      ${status === 'ready' ? tools.map((tool) => this.#renderTool(tool)) : nothing}
    </div>`;
  }

  #renderTool({ name, title, description, parameters = {} }: PageTool): TemplateResult {
    const { t } = this;
    const label = title || humanise(name);
    const open = toggle(this.viewState, `offer:${name}`, false, () => this.requestUpdate());
    const isOn = this.#offer?.isOn(name);
    const flip = (): void => {
      if (ask(this, 'agent-tool-toggle', { name, isOn: !isOn })) this.#offer?.setOn(name, !isOn);
      this.requestUpdate();
    };
    return html`<div part="tool">
      <label>
        <input type="checkbox" aria-describedby="about-${name}" .checked=${live(isOn)} @change=${flip} />
        <bdi>${label}</bdi>
      </label>
      <button type="button" class="icon-button" aria-label=${t('detailsOf', { title: label })} aria-expanded=${open.isOn} @click=${open.flip}>
        ${icon('chevron')}
      </button>
      <p id="about-${name}" class="muted ${open.isOn ? '' : 'brief'}" dir="auto">${description?.trim()}</p>
      ${open.isOn ? html`<div class="details"><code class="muted">${name}</code>${parameterList(parameters, t)}</div>` : nothing}
    </div>`;
  }
}
