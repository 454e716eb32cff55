import { property } from 'lit/decorators.js';
import { hasFailed, load, peek } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { markdown } from '../../markdown/markdown.js';
import { markdownStyles } from '../../markdown/markdown.styles.js';
import { LinkedElement } from '../../ui/element/linked-element.js';
import type { FenceRenderers, MarkdownSettings } from '../../ui/element/session-context.js';

/**
 * Markdown that may still be arriving. In a session it also has that session's settings and limits.
 * @tag agent-markdown
 */
export class AgentMarkdown extends LinkedElement {
  static override styles = [baseStyles, markdownStyles];

  /** All of the Markdown so far. When it only grows, only the new part is read. */
  @property() text = '';
  /** Set this while more text is to come. Unfinished Markdown is then drawn as if it were closed, with a cursor. */
  @property({ type: Boolean }) streaming = false;
  /** Hosts whose images load unasked, separated by spaces. `self` is the page's own. */
  @property({ attribute: 'image-hosts' }) imageHosts = '';
  /** Shows raw HTML, sanitised, in place of its source. */
  @property({ attribute: 'allow-html', type: Boolean }) allowHtml = false;
  /** Lets new text fade in as it arrives. */
  @property({ attribute: 'fade-text', type: Boolean }) fadeText = false;
  /** Your own views of code fences, by language. */
  @property({ attribute: false }) fenceRenderers?: FenceRenderers;

  /** @internal */
  protected override get markdownSettings(): MarkdownSettings {
    return this;
  }

  /** With `allow-html`, the update is complete only once the sanitiser has loaded and the HTML is drawn. */
  protected override async getUpdateComplete(): Promise<boolean> {
    const isComplete = await super.getUpdateComplete();
    const rawHtml = this.allowHtml || this.session?.allowHtml ? lookup('services', 'rawHtml') : undefined;
    if (!rawHtml || peek(rawHtml) || hasFailed(rawHtml)) return isComplete;
    // The text itself reports a failure.
    await load(rawHtml).catch(() => undefined);
    return super.getUpdateComplete();
  }

  protected override render(): unknown {
    return markdown(String(this.text ?? ''), this.streaming, this.markdownOptions);
  }
}
