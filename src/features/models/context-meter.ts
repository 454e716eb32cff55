import { asRecord, type Message } from '../../toolkit/core.js';
import { css, html, nothing, type Session, type Translate } from '../../toolkit/ui.js';
import './strings.js';

/** From this share on, the context is nearly full. */
const HIGH = 0.9;

const isCount = (value: unknown): value is number => Number.isFinite(value) && (value as number) >= 0;

/** If the latest tokens do not tell the context, an older figure would read low. */
const isCounted = ({ usage, contextTokens }: Message): unknown => usage ?? contextTokens;

/** The tokens in the context, and its size. An ACP agent reports both itself. */
export function fillOf({ store, models, model }: Session): { used?: number; size?: number } {
  const { history, turn, state } = store.getSnapshot();
  const { used, size } = asRecord(asRecord(asRecord(state).acp).usage);
  if (isCount(used) && isCount(size)) return { used, size };
  return {
    used: (turn.findLast(isCounted) ?? history.findLast(isCounted))?.contextTokens,
    size: models?.find(({ id }) => id === model)?.contextWindow,
  };
}

/** The ring and the share are for the eye. The `meter` lies unseen over them. */
export function renderMeter(session: Session, t: Translate): unknown {
  const { used, size } = fillOf(session);
  if (!isCount(used) || !size || !(size > 0)) return nothing;
  const share = Math.min(used / size, 1);
  const text = t('contextFill', { used, size });
  const percent = share.toLocaleString(t.locale, { style: 'percent', maximumFractionDigits: share < 0.01 ? 1 : 0 });
  return html`<span part="meter" class="context ${share >= HIGH ? 'high' : ''}" title="${t('contextUsed')}\n${text}">
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><circle cx="8" cy="8" r="6.25"></circle><circle cx="8" cy="8" r="6.25" pathLength="1" stroke-dasharray="${share} 1"></circle></svg>
    <span aria-hidden="true">${percent}</span>
    <meter max=${size} value=${used} aria-label=${t('contextUsed')} aria-valuetext=${text}></meter>
  </span>`;
}

export const meterStyles = css`
  .context {
    position: relative;
    display: inline-flex;
    gap: var(--_space-1);
    align-items: center;
    min-block-size: var(--_target);
    margin-inline: auto var(--_space-1);
    font: var(--_caption);
    font-variant-numeric: tabular-nums;
    color: var(--_text-muted);
  }
  .context.high {
    color: var(--_warning);
  }
  .context > .icon {
    rotate: -90deg;
    stroke-width: 2.5;
  }
  .context circle:first-child {
    stroke: var(--_border);
  }
  .context > meter {
    position: absolute;
    inset: 0;
    inline-size: 100%;
    block-size: 100%;
    opacity: 0;
  }
  @media (forced-colors: active) {
    .context circle {
      stroke: Highlight;
    }
    .context circle:first-child {
      stroke: CanvasText;
      stroke-width: 1;
    }
  }
`;
