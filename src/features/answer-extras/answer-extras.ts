import { type Message, sameJson } from '../../toolkit/core.js';
import { adoptStyles, type AnswerRow, drawByHost, type Services } from '../../toolkit/messages.js';
import { html, nothing } from '../../toolkit/ui.js';
import { renderComment } from './comment.js';
import { styles } from './extras.styles.js';
import { renderFollowUps } from './follow-ups.js';
import './strings.js';
import { stateOf, wholeAnswer } from './whole-answer.js';

type Place = keyof Services['answerExtras'];

function renderOwn(place: Place, row: AnswerRow, getAnswer = wholeAnswer): unknown {
  const { host, session, markdown, messageRenderers } = row;
  const renderer = messageRenderers?.[place];
  // An answer that ended before it began has nothing to act on.
  if (!renderer || (place !== 'avatar' && !getAnswer(row).parts.length)) return undefined;
  const drawn = drawByHost(renderer, getAnswer(row), { host, session, t: markdown.t, state: stateOf(place, row) });
  return place === 'actions'
    ? html`<span class="own-actions">${drawn}</span>`
    : html`<div class="own-${place}">${drawn}</div>`;
}

/** The first message without its parts, so that a token does not call the avatar's renderer again. */
function headOf(row: AnswerRow): Message {
  const { id, role, status, agent, createdAt } = row.message;
  const state = stateOf('head', row) as { fields?: string[]; head: Message };
  const fields = [status, agent ?? ''];
  if (!sameJson(fields, state.fields))
    Object.assign(state, { fields, head: { id, role, status, agent, createdAt, parts: [] } });
  return state.head;
}

function renderUsage(row: AnswerRow): unknown {
  const { t } = row.markdown;
  const { inputTokens: input, outputTokens: output, totalTokens } = (row.showsUsage && wholeAnswer(row).usage) || {};
  const count = totalTokens ?? (input ?? 0) + (output ?? 0);
  if (!count) return undefined;
  const split = input === undefined || output === undefined ? nothing : t('usageSplit', { input, output });
  return html`<span part="usage" class="usage" title=${split}>${t('usageTokens', { count })}</span>`;
}

/** Gives nothing if no view does, so that an empty message stays out of the page. */
function together({ host }: AnswerRow, ...views: unknown[]): unknown {
  adoptStyles(host, styles);
  return views.some(Boolean) ? views : undefined;
}

export default {
  avatar: (row) => together(row, renderOwn('avatar', row, headOf)),
  actions: (row) => together(row, renderOwn('actions', row), renderUsage(row)),
  footer: (row) => together(row, renderComment(row), renderOwn('footer', row), renderFollowUps(row)),
} satisfies Services['answerExtras'];
