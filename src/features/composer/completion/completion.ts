import type { ReactiveController } from 'lit';
import { sameJson } from '../../../toolkit/core.js';
import { isImeKey } from '../../../toolkit/messages.js';
import { html, nothing } from '../../../toolkit/ui.js';
import { type Composer, type Context, keepFocus } from '../composer.js';
import { unsentOf } from '../unsent.js';
import { type Choice, choicesFor, matching, offeredByAgent } from './choices.js';
import { distinct, mentionsIn } from '../mention-ids.js';
import { placeList } from './place-list.js';
import { type Trigger, triggerAt } from './trigger.js';
import '../strings.js';

/** The list of commands or mentions. Focus stays in the field, which names the active option. */
export class Completion implements ReactiveController {
  #trigger?: Trigger;
  /** How many commands the agent had when the list was filled. */
  #offered = 0;
  #choices: Choice[] = [];
  #active = 0;
  #lookup?: AbortController;
  /** Where the mark is whose list the user closed. It stays closed while they write on. */
  #dismissedAt?: number;
  #isComposing = false;

  constructor(private readonly composer: Composer) {
    const { host, root } = composer;
    host.addController(this);
    for (const type of ['input', 'focusin', 'focusout']) root.addEventListener(type, this.#follow);
    root.addEventListener('compositionstart', () => (this.#isComposing = true));
    root.addEventListener('compositionend', () => (this.#isComposing = false));
    // Before the field's own listener, to which Enter means Send.
    root.addEventListener('keydown', (event) => this.#handleKeydown(event as KeyboardEvent), true);
    composer.listen(document, ['selectionchange'], this.#follow);
    composer.listen(window, ['scroll', 'resize'], () => this.#place());
  }

  hostUpdated(): void {
    // Code may have changed the text, which the field gets after this call.
    queueMicrotask(this.#follow);
    const { field, context } = this.composer;
    const isOpen = this.#choices.length > 0;
    const isOffered = isOpen || context.session.commands || context.session.mentions;
    const attributes = {
      'aria-autocomplete': isOffered && 'list',
      'aria-haspopup': isOffered && 'listbox',
      'aria-controls': isOpen && 'choices',
      'aria-activedescendant': isOpen && `choice-${this.#active}`,
    };
    for (const [name, value] of Object.entries(attributes))
      if (value) field.setAttribute(name, value);
      else field.removeAttribute(name);
    this.#place();
  }

  hostDisconnected(): void {
    this.#open(undefined);
  }

  render({ t }: Context): unknown {
    const choices = this.#choices;
    const isCommand = this.#trigger?.kind === 'commands';
    const renderChoice = (choice: Choice, index: number): unknown =>
      html`<div role="option" id="choice-${index}" aria-selected=${index === this.#active} @click=${() => this.#choose(choice)}
        @pointermove=${() => index === this.#active || this.#show(choices, index)}>
        <bdi class="truncate">${isCommand ? '/' : ''}${choice.label}</bdi> <bdi class="truncate muted">${choice.description}</bdi>
      </div>`;
    return html`<span class="visually-hidden" aria-live="polite">${choices.length ? t('choiceCount', { count: choices.length }) : ''}</span>${
      choices.length
        ? html`<div id="choices" popover="manual" role="listbox" tabindex="-1" aria-label=${t(isCommand ? 'commands' : 'mentions')} @mousedown=${keepFocus}>${choices.map(renderChoice)}</div>`
        : nothing
    }`;
  }

  /** Opens, changes or closes the list, after whatever may have changed the text before the caret. */
  readonly #follow = (): void => {
    const { field, root, context } = this.composer;
    const hasCaret = field && root.activeElement === field && field.selectionStart === field.selectionEnd;
    const trigger = hasCaret ? (this.#continued(field) ?? triggerAt(field.value, field.selectionEnd)) : undefined;
    if (trigger?.start !== this.#dismissedAt) this.#dismissedAt = undefined;
    const isPicked = ({ label }: Pick<Choice, 'label'>): boolean =>
      field.value.startsWith(`@${label} `, trigger?.start);
    const isShut = this.#dismissedAt !== undefined || (trigger && unsentOf(context).mentions.items.some(isPicked));
    this.#open(isShut ? undefined : trigger);
  };

  /** A space does not end a mention that is on its way to a listed name. */
  #continued({ value, selectionEnd: end }: HTMLTextAreaElement): Trigger | undefined {
    const last = this.#trigger;
    if (last?.kind !== 'mentions' || !/[@＠]/.test(value.charAt(last.start))) return undefined;
    const query = value.slice(last.start + 1, end);
    return /^\S+ /.test(query) && matching(this.#choices, query).length ? { ...last, end, query } : undefined;
  }

  #open(trigger: Trigger | undefined): void {
    const last = this.#trigger;
    const { session } = this.composer.context;
    const offered = trigger ? offeredByAgent(session).length : 0;
    if (offered === this.#offered && sameJson({ ...trigger }, { ...last })) return;
    this.#trigger = trigger;
    this.#offered = offered;
    this.#lookup?.abort();
    if (!trigger) return this.#show([]);
    const { signal } = (this.#lookup = new AbortController());
    const choices = choicesFor(session, trigger, signal);
    if (Array.isArray(choices)) return this.#show(choices);
    // Until the answer is there, Enter must not choose something that the query has ruled out.
    this.#show(
      last?.kind === trigger.kind && last.start === trigger.start ? matching(this.#choices, trigger.query) : [],
    );
    void choices.then((found) => {
      const { id } = (this.#active && this.#choices[this.#active]) || {};
      const active = found.findIndex((choice) => choice.id === id);
      if (!signal.aborted) this.#show(found, Math.max(0, active));
    });
  }

  #show(choices: Choice[], active = 0): void {
    const { host, root } = this.composer;
    this.#choices = choices;
    this.#active = active;
    host.requestUpdate();
    void host.updateComplete.then(() =>
      root.getElementById(`choice-${this.#active}`)?.scrollIntoView({ block: 'nearest' }),
    );
  }

  #place(): void {
    const list = this.#choices.length && this.composer.root.getElementById('choices');
    if (list && list.isConnected) placeList(list, this.composer.field);
  }

  #handleKeydown(event: KeyboardEvent): void {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    // The caret may have moved since the last event.
    this.#follow();
    if (!this.#trigger || isImeKey(event) || shiftKey || altKey || ctrlKey || metaKey) return;
    const choices = this.#choices;
    const choice = choices[this.#active];
    if (key === 'Escape') {
      this.#dismissedAt = this.#trigger.start;
      this.#open(undefined);
    }
    if (!choice) return;
    if (key === 'ArrowDown' || key === 'ArrowUp')
      this.#show(choices, (this.#active + (key === 'ArrowDown' ? 1 : choices.length - 1)) % choices.length);
    else if (key === 'Enter') this.#choose(choice);
    // Tab completes the name of a command that would run.
    else if (key === 'Tab') this.#choose(choice.run ? { id: choice.id, label: choice.label } : choice);
    else if (key !== 'Escape') return;
    event.preventDefault();
    event.stopPropagation();
  }

  #choose(choice: Choice): void {
    const { composer } = this;
    const { field, context } = composer;
    if (!this.#trigger) return;
    const { kind, start, end } = this.#trigger;
    // Losing focus ends a composition, which would otherwise write its text a second time.
    if (this.#isComposing) field.blur();
    field.focus();
    const rest = field.value.slice(end);
    const write = (text: string): void => composer.replace(start, end + +rest.startsWith(' '), `${text} `);
    if (kind === 'mentions') {
      const { mentions } = unsentOf(context);
      const others = mentionsIn(field.value.slice(0, start) + rest, mentions.items);
      const picked = distinct(choice, others);
      mentions.set([...others.filter(({ label }) => label !== picked.label), picked]);
      write(`@${picked.label}`);
    } else if (choice.run) {
      composer.replace(0, field.value.length, '');
      choice.run(rest.trim());
    } else if (choice.prompt) composer.replace(start, end, choice.prompt);
    else write(`/${choice.label}`);
  }
}
