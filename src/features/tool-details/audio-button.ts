import { html, type TemplateResult } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { bytesOfDataUrl } from '../../toolkit/messages.js';
import type { Translate } from '../../toolkit/ui.js';
import './strings.js';

class AudioButton extends AsyncDirective {
  #playing?: AudioContext;
  #failedUrl?: string;
  #redraw?: () => void;

  render(url: string, t: Translate): TemplateResult {
    this.#redraw = () => this.setValue(this.render(url, t));
    const label = t(this.#playing ? 'stopPlaying' : this.#failedUrl === url ? 'playFailed' : 'play');
    return html`<button type="button" class="chip" @click=${() => (this.#playing ? this.#stop() : this.#play(url))}>
      ${label}
    </button>`;
  }

  protected override disconnected(): void {
    this.#stop();
  }

  async #play(url: string): Promise<void> {
    const context = (this.#playing = new AudioContext());
    const end = (): void => void (this.#playing === context && this.#stop());
    this.#redraw?.();
    try {
      const buffer = await context.decodeAudioData((bytesOfDataUrl(url) as Uint8Array<ArrayBuffer>).buffer);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.onended = end;
      source.connect(context.destination);
      source.start();
    } catch {
      this.#failedUrl = url;
      end();
    }
  }

  #stop(): void {
    if (!this.#playing) return;
    void this.#playing.close();
    this.#playing = undefined;
    this.#redraw?.();
  }
}

/** Plays a `data:` URL. A strict page policy would not let an `audio` element load one. */
export const audioButton = directive(AudioButton);
