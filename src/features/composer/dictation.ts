import type { ReactiveController } from 'lit';
import { onEscape } from '../../toolkit/messages.js';
import { html, icon, iconButton, nothing, type StringKey } from '../../toolkit/ui.js';
import type { Composer, Context } from './composer.js';
import { microphoneIcon } from './icons.js';
import './strings.js';

interface Results {
  /** The first result that has changed. Those before it are final. */
  resultIndex?: number;
  results: ArrayLike<ArrayLike<{ transcript: string }> & { isFinal: boolean }>;
}

/** What is used of `SpeechRecognition`, which TypeScript's DOM types lack. */
interface Recognition {
  lang: string;
  continuous: boolean;
  interimResults: boolean;
  onresult: ((event: Results) => void) | null;
  onerror: ((event: { error: string }) => void) | null;
  onend: (() => void) | null;
  start(): void;
  stop(): void;
  abort(): void;
}

const recognitionClass = (): (new () => Recognition) | undefined =>
  Reflect.get(globalThis, 'SpeechRecognition') ?? Reflect.get(globalThis, 'webkitSpeechRecognition');

const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}，；：！？]/u;

/** The words, with the space that they need after this text. */
function spacedAfter(before: string, words: string): string {
  const joint = before.slice(-1) + words.trim().slice(0, 1);
  return (/^\S[^\s.,;:!?]$/.test(joint) && !UNSPACED.test(joint) ? ' ' : '') + words.trim();
}

/** Writes what the user says at the caret, with the browser's speech recognition. It never sends. */
export class Dictation implements ReactiveController {
  #recognition?: Recognition;
  /** After Stop, the last words are still to come. */
  #isListening = false;
  #thread?: object;
  /** The words in the field that the browser may still correct. */
  #guess = { start: 0, text: '' };
  #error?: StringKey;
  /** The microphone must not stay on behind a launcher or a dialog that has closed. */
  readonly #hiding = new ResizeObserver(() => this.composer.field.offsetWidth || this.cancel());

  constructor(private readonly composer: Composer) {
    composer.host.addController(this);
    const stopOnEscape = onEscape(() => this.#stop());
    composer.root.addEventListener('keydown', (event) => this.#isListening && stopOnEscape(event as KeyboardEvent));
  }

  hostUpdate(): void {
    const { session, viewState } = this.composer.context;
    if (!session.dictation || viewState.thread !== this.#thread) this.cancel();
  }

  hostDisconnected(): void {
    this.cancel();
  }

  /** Turns the microphone off, and drops any words that are still to come. */
  cancel(): void {
    const recognition = this.#recognition;
    this.#end();
    recognition?.abort();
  }

  renderButton({ session, t }: Context): unknown {
    if (!session.dictation || !recognitionClass()) return nothing;
    const isOn = this.#isListening;
    const toggle = (event: Event): void => {
      // The box would move focus to its field, and a phone would then show its keyboard.
      event.stopPropagation();
      if (isOn) this.#stop();
      else this.#start();
    };
    return html`<button type="button" class="icon-button dictate" aria-label=${t('dictate')} title=${t(isOn ? 'stopDictating' : 'dictate')} aria-pressed=${isOn}
      @click=${toggle}>${microphoneIcon}</button>`;
  }

  renderError({ t }: Context): unknown {
    const dismiss = (): void => {
      this.#error = undefined;
      this.composer.host.requestUpdate();
    };
    if (!this.#error) return nothing;
    return html`<div class="dictation-error">${icon('alert')}<span role="alert">${t(this.#error)}</span>${iconButton(t('dismiss'), 'close', dismiss)}</div>`;
  }

  #start(): void {
    const { host, context } = this.composer;
    const Recognition = recognitionClass();
    if (!Recognition) return;
    this.cancel();
    const recognition = (this.#recognition = new Recognition());
    Object.assign(recognition, { lang: context.t.locale, continuous: true, interimResults: true });
    recognition.onresult = (event) => this.#write(event);
    recognition.onend = () => this.#end();
    recognition.onerror = ({ error }) => {
      if (error !== 'aborted' && error !== 'no-speech')
        this.#error = /not-allowed|audio-capture/.test(error) ? 'microphoneBlocked' : 'dictationFailed';
      this.#end();
    };
    this.#isListening = true;
    this.#thread = context.viewState.thread;
    this.#guess = { start: 0, text: '' };
    this.#error = undefined;
    host.requestUpdate();
    this.#hiding.observe(this.composer.field);
    recognition.start();
  }

  #stop(): void {
    this.#isListening = false;
    this.composer.host.requestUpdate();
    this.#recognition?.stop();
  }

  #end(): void {
    if (!this.#recognition) return;
    Object.assign(this.#recognition, { onresult: null, onerror: null, onend: null });
    this.#hiding.disconnect();
    this.#recognition = undefined;
    this.#isListening = false;
    this.composer.host.requestUpdate();
  }

  #write({ results, resultIndex = 0 }: Results): void {
    const { composer } = this;
    const { value, selectionEnd } = composer.field;
    const guess = this.#guess;
    // The user may have typed before the guess, or changed it.
    const found = value.startsWith(guess.text, guess.start) ? guess.start : value.lastIndexOf(guess.text);
    const [start, end] = guess.text && found >= 0 ? [found, found + guess.text.length] : [selectionEnd, selectionEnd];
    let [text, settled] = ['', 0];
    for (const result of Array.from(results).slice(resultIndex)) {
      text += spacedAfter(text || value.slice(0, start), result[0]?.transcript ?? '');
      if (result.isFinal) settled = text.length;
    }
    this.#guess = { start: start + settled, text: text.slice(settled) };
    composer.replace(start, end, text);
  }
}
