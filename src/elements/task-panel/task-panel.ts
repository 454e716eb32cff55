import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { keyOf } from '../../core/store/records.js';
import { isReplay } from '../../core/store/tap.js';
import { isFinished, type Step, type TaskPart, type ToolPart } from '../../core/transcript.js';
import { stateOfCall } from '../../core/store/life-cycle.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { cardStyles } from '../../ui/styles/card.styles.js';
import { progressStyles } from '../../ui/styles/progress.styles.js';
import { formatDuration } from '../../ui/strings/format.js';
import { icon, type IconName } from '../../ui/views/icons.js';
import { knownStatus, type ShownStatus, statusIcon, statusLabel } from '../../ui/views/status.js';
import { AgentElement } from '../../ui/element/agent-element.js';
import { ClockController } from '../../ui/controllers/clock-controller.js';
import { toggle, viewKeyOf } from '../../ui/views/disclosure.js';
import { ask, isRepeatClick } from '../../ui/element/events.js';
import { StoreController } from '../../ui/controllers/store-controller.js';
import { hasCardInThread } from '../../ui/renderers/tool-renderer.js';
import { titleOfCall } from '../../ui/renderers/tool-title.js';
import { virtualItems } from '../../ui/virtual-list/virtual-items.js';
import { callsOfSteps, everyStep } from './step-calls.js';
import { styles } from './task-panel.styles.js';
import '../../features/tasks/strings.js';

const STEP_ICONS: Partial<Record<ShownStatus, IconName>> = { pending: 'ring', canceled: 'dash' };

function activeStep(steps?: Step[]): Step | undefined {
  const step = steps?.find(({ status }) => status === 'running' || status === 'waiting_confirmation');
  return step && (activeStep(step.steps) ?? step);
}

/**
 * Tasks with their steps, progress and times.
 * @tag task-panel
 * @csspart base - The card of one task.
 * @csspart head - The row that folds it.
 * @csspart progress - The progress bar.
 * @csspart step - One step.
 * @csspart call - The link from a step to one of its tool calls.
 * @csspart action - Cancel task or Retry task.
 * @csspart empty - The line that shows while there are no tasks.
 * @fires {CustomEvent<{ id: string }>} agent-task-cancel - The user pressed Cancel task. Cancelable.
 * @fires {CustomEvent<{ id: string }>} agent-task-retry - The user pressed Retry task. Cancelable.
 */
export class TaskPanel extends AgentElement {
  static override styles = [baseStyles, cardStyles, progressStyles, styles];

  /** The task to show. With it, the panel needs no store. */
  @property({ attribute: false }) task?: TaskPart;
  /** Shows only the latest task in the store with this id. Without it, the panel shows every task. */
  @property({ attribute: 'task-id' }) taskId = '';
  /** No run is working on `task` now, so nothing spins or counts. With a store, this follows the run. */
  @property({ type: Boolean }) paused = false;
  /** Tasks start folded, showing their active step. */
  @property({ type: Boolean }) folded = false;
  /**
   * Names the task in the view state, where its id may not.
   * @internal
   */
  @property({ attribute: false }) viewKey?: string;

  readonly #clock = new ClockController(this);
  readonly #stored = new StoreController(
    this,
    () => this.source,
    (store) => {
      const tasks = store.getParts('task');
      const hasCalls = !this.task || everyStep(this.task).some((step) => step.toolCallIds);
      return { tasks, isRunning: store.getSnapshot().running, calls: hasCalls && store.getParts('tool') };
    },
  );

  protected override render(): unknown {
    const { tasks = [], isRunning = true } = this.#stored.value ?? {};
    const draw = (task: TaskPart): TemplateResult => this.#renderTask(task, this.paused || (!this.task && !isRunning));
    const one = this.task ?? (this.taskId ? tasks.findLast(({ id }) => id === this.taskId) : undefined);
    if (one) return keyed(keyOf(one) ?? one.id, draw(one));
    if (this.taskId || !tasks.length) return html`<p part="empty" class="empty">${this.t('noTasks')}</p>`;
    return html`<div class="tasks" role="list">${virtualItems(tasks, keyOf, draw)}</div>`;
  }

  #renderTask(task: TaskPart, isPaused: boolean): TemplateResult {
    const { t } = this;
    const statusOf = ({ status }: Step): ShownStatus =>
      isPaused && status === 'running' ? 'paused' : knownStatus(status);
    const { error } = task;
    const steps = task.steps ?? [];
    const status = statusOf(task);
    const title = task.title || t(task.tool ? 'plan' : 'task');
    const done = steps.filter((step) => step.status === 'completed').length;
    const count = steps.length ? `${t('stepsDone', { done, total: steps.length })} · ` : '';
    const open = toggle(
      this.viewState,
      `${this.viewKey ?? viewKeyOf(task)}:open`,
      Boolean(error) || (!this.folded && steps.length > 0),
      () => this.requestUpdate(),
    );
    const calls = open.isOn && this.source ? callsOfSteps(task, this.source) : undefined;

    return html`<div part="base" class="card" role="group" aria-label=${title}>
      <button part="head" type="button" class="head" aria-expanded=${open.isOn} @click=${open.flip}>
        ${statusIcon(status)}
        <bdi class="title truncate">${title}</bdi>
        <span class="summary truncate"><bdi>${open.isOn ? nothing : activeStep(steps)?.title}</bdi></span>
        <span class="state">${count}${t(status)}</span>
        ${icon('chevron')}
      </button>
      ${steps.length ? html`<progress part="progress" data-status=${status} aria-label=${title} max=${steps.length} value=${done}></progress>` : nothing}
      ${
        open.isOn
          ? html`<div class="body">
              ${steps.length ? this.#renderSteps(steps, statusOf, calls) : nothing}
              ${this.#renderCalls(calls?.get(task))}
              ${error ? html`<p class="failure" dir="auto">${error}</p>` : nothing}
              <div class="foot"><p class="times">${this.#timesOf(task, status) || (steps.length ? '' : t(status))}</p>${this.#renderAction(task, title)}</div>
            </div>`
          : nothing
      }
    </div>`;
  }

  #renderSteps(steps: Step[], statusOf: (step: Step) => ShownStatus, calls?: Map<Step, ToolPart[]>): TemplateResult {
    return html`<ol role="list">
      ${steps.map((step) => {
        const status = statusOf(step);
        return html`<li aria-current=${status === 'running' ? 'step' : nothing}>
          <div part="step" class="step" data-status=${status}>
            ${statusIcon(status, STEP_ICONS[status])}
            <div>
              <bdi>${step.title}</bdi> <span class="visually-hidden">${this.t(status)}</span>
              ${step.error ? html`<p class="reason" dir="auto">${step.error}</p>` : nothing}
              ${this.#renderCalls(calls?.get(step))}
            </div>
          </div>
          ${step.steps?.length ? this.#renderSteps(step.steps, statusOf, calls) : nothing}
        </li>`;
      })}
    </ol>`;
  }

  #renderCalls(all: ToolPart[] = []): unknown {
    const calls = all.filter((call) => hasCardInThread(call, this.session?.renderers));
    const link = (call: ToolPart): TemplateResult =>
      html`<button part="call" type="button" @click=${() => this.viewState.reveal(viewKeyOf(call))}>
        ${statusIcon(knownStatus(stateOfCall(call)))}<bdi class="truncate">${titleOfCall(call, this.t, this.session)}</bdi>
        <span class="visually-hidden">${statusLabel(this.t, knownStatus(stateOfCall(call)))}</span>
      </button>`;
    return calls.length ? html`<div class="calls">${calls.map(link)}</div>` : nothing;
  }

  #renderAction(task: TaskPart, title: string): unknown {
    const { t, session } = this;
    const { id, status } = task;
    const isRetry = isFinished(status);
    // An id names the latest task that has it.
    const isReplaced = keyOf(task) && this.source && keyOf(this.source.getPart('task', id) ?? task) !== keyOf(task);
    if (status === 'completed' || isReplaced || (isRetry && this.#stored.value?.isRunning)) return nothing;
    const act = (event: Event): void => {
      if (isRepeatClick(event) || !ask(this, isRetry ? 'agent-task-retry' : 'agent-task-cancel', { id })) return;
      // The button is about to go or change its meaning.
      (event.target as Element).closest('.card')?.querySelector('button')?.focus({ preventScroll: true });
      if (isRetry) void session?.retryTask(id, t('retryPrompt', { title }));
      else session?.cancelTask(id);
    };
    return html`<button part="action" type="button" class="button" ?disabled=${isReplay(this.source)} @click=${act}>${t(isRetry ? 'retryTask' : 'cancelTask')}</button>`;
  }

  #timesOf({ startedAt, finishedAt, status }: TaskPart, shown: ShownStatus): string {
    const { t } = this;
    if (startedAt == null) return '';
    if (shown === 'running' || shown === 'waiting_confirmation')
      return formatDuration(t, Math.max(1, Math.floor((this.#clock.now() - startedAt) / 1000)) * 1000);
    if (!isFinished(status) || finishedAt == null) return '';
    const time = new Date(finishedAt).toLocaleTimeString(t.locale, { timeStyle: 'short' });
    return `${formatDuration(t, finishedAt - startedAt)} · ${t('finishedAt', { time })}`;
  }
}
