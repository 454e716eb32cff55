import { css } from '../../../toolkit/ui.js';

export const styles = css`
  /* The card of the call that drew a surface. */
  :host:has(> .standalone) {
    display: none;
  }
  .a2ui {
    font: var(--_ui);
    overflow-wrap: break-word;
  }
  .a2ui,
  .a2ui-item,
  .a2ui-column,
  .a2ui-list,
  .a2ui-row {
    display: flex;
    flex-direction: column;
    gap: var(--_space-2);
    min-inline-size: 0;
    max-inline-size: 100%;
  }
  .a2ui-column:not(:has(> :not([data-type='Text']))) {
    gap: var(--_space-1);
  }
  .a2ui,
  .a2ui-list:has(.a2ui-column),
  .a2ui-column:has(> * ~ * > .a2ui-column, > * > * > * > .a2ui-column),
  .a2ui-card > * > .a2ui-column,
  .a2ui > * > .a2ui-column {
    gap: var(--_space-3);
  }
  .a2ui-item:empty {
    display: none;
  }
  .a2ui-item > :is(.a2ui-column, .a2ui-row) {
    flex-grow: 1;
  }
  .a2ui-row {
    flex-direction: row;
    column-gap: var(--_space-3);
  }
  .a2ui-row > [data-weighted] {
    flex-basis: 0;
    min-inline-size: auto;
  }
  .a2ui-row > :is([data-type='Icon'], [data-type='Image'], [data-type='Divider']):not([data-weighted]) {
    flex: none;
  }
  .a2ui-row > [data-type='Text']:not([data-weighted]) {
    min-inline-size: auto;
  }
  /* Text can wrap in a narrow place. Controls and cards cannot, so their row does. */
  .a2ui-row:has(> [data-weighted], > [data-type='Icon'] + [data-type='Icon'], > * > :is(.a2ui-button, .a2ui-card), .a2ui-field) {
    flex-wrap: wrap;
  }
  .a2ui-row > :has(.a2ui-field, .a2ui-card) {
    flex: 1 1 0;
    min-inline-size: min(100%, 11em);
  }
  .a2ui-row > :has([type='datetime-local']) {
    min-inline-size: min(100%, 16em);
  }
  .a2ui-row:not([data-align='start'], [data-align='end']) > :is([data-type='Text'], [data-type='Icon']),
  [data-justify='center'] {
    justify-content: center;
  }
  .a2ui-row:has(> * > .a2ui-field) > [data-type='Button'],
  [data-justify='end'] {
    justify-content: end;
  }
  [data-justify='spaceBetween'] {
    justify-content: space-between;
  }
  [data-justify='spaceAround'] {
    justify-content: space-around;
  }
  [data-justify='spaceEvenly'] {
    justify-content: space-evenly;
  }
  [data-justify='stretch'] > * {
    flex-grow: 1;
  }
  .a2ui [data-align='start'] {
    align-items: start;
  }
  .a2ui-row:is([data-align='start'], [data-align='']):not(:has(> :not([data-type='Text']))) {
    align-items: baseline;
  }
  .a2ui [data-align='center'] {
    align-items: center;
  }
  .a2ui [data-align='end'] {
    align-items: end;
  }
  .a2ui-column[data-align='center'] > .a2ui-item > .a2ui-text {
    text-align: center;
  }
  /* These have no width of their own to align. */
  .a2ui-column > :has(> .a2ui-field, > .a2ui-divider, > .a2ui-player, > [data-justify^='space'], > [data-variant='header']) {
    align-self: stretch;
  }

  .a2ui .a2ui-item[data-table],
  .a2ui [data-table] > :is(.a2ui-row, .a2ui-column, .a2ui-list),
  .a2ui [data-table] > .a2ui-list > li:has(> [data-table]) {
    display: grid;
    grid-template-columns: subgrid;
    column-gap: var(--_space-3) !important;
  }
  [data-table] > *,
  [data-table] > :not(.a2ui-row) > *,
  li > [data-table] {
    grid-column: 1 / -1;
  }
  /* The padding leaves room for the focus rings inside. */
  [data-table][tabindex] {
    max-inline-size: calc(100% + 2 * var(--_space-1));
    margin: calc(-1 * var(--_space-1));
    padding: var(--_space-1);
    overflow-x: auto;
  }

  .a2ui-card {
    padding: var(--_space-4);
    border: var(--_hairline);
    border-radius: var(--_radius-l);
  }
  .a2ui-card .a2ui-card {
    padding: var(--_space-3);
    border-color: transparent;
    border-radius: var(--_radius-m);
    background: var(--_surface);
  }
  .a2ui-list {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .a2ui-list > li {
    max-inline-size: 100%;
  }
  .a2ui-list[data-sideways] {
    flex-direction: row;
    overflow-x: auto;
    > li {
      display: grid;
      flex: none;
      max-inline-size: min(80%, 20em);
    }
  }
  .a2ui-list[data-markers$='ordered']:not([data-sideways]) {
    padding-inline-start: 1.75em;
    list-style: disc;
    &[data-markers='ordered'] {
      list-style: decimal;
    }
  }
  .a2ui-divider {
    margin: 0;
    border: 0;
    border-block-start: var(--_hairline);
  }
  .a2ui-divider[aria-orientation] {
    flex: 1;
    min-block-size: 1lh;
    border-block-start: 0;
    border-inline-start: var(--_hairline);
  }
  .a2ui-row > [data-type='Divider'] {
    align-self: stretch;
  }

  .a2ui-tabs {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--_space-4);
    margin-block-end: var(--_space-1);
    border-block-end: var(--_hairline);
    > button {
      min-block-size: max(36px, var(--_target));
      margin-block-end: -1px;
      font-weight: 500;
      color: var(--_text-muted);
    }
    > [aria-selected='true'] {
      padding-block-start: 2px;
      border-block-end: 2px solid;
      color: var(--_text);
    }
  }
  .a2ui-dialog {
    inline-size: min(32em, 100vw - 2 * var(--_space-4));
    max-inline-size: none;
    padding: 0;
    border: var(--_hairline);
    border-radius: var(--_radius-l);
    color: var(--_text);
    background: var(--_raised);
    box-shadow: var(--_shadow);
    &::backdrop {
      background: rgb(0 0 0 / 40%);
    }
    > div {
      display: grid;
      grid-template-columns: minmax(0, 1fr) auto;
      gap: var(--_space-2);
      padding: var(--_space-4);
    }
    > div > .icon-button {
      grid-column: 2;
      align-self: start;
      margin: calc(-1 * var(--_space-2));
      margin-inline-start: 0;
    }
  }

  /* A text stays beside its neighbours, whichever way it reads. */
  .a2ui-item:dir(rtl) > .a2ui-text,
  [data-table] .a2ui-text,
  .a2ui-tick:dir(rtl) > bdi,
  .a2ui-error {
    text-align: -webkit-match-parent;
    text-align: match-parent;
  }
  .a2ui-text > .markdown {
    overflow-wrap: inherit;
    :is(ul, ol) {
      text-align: start;
    }
  }
  .a2ui-text[role='heading'] {
    font-weight: 600;
    line-height: 1.35;
  }
  .a2ui-text[data-variant='h1'] {
    font-size: calc(var(--_size) * 1.5);
  }
  .a2ui-text[data-variant='h2'] {
    font-size: calc(var(--_size) * 1.25);
  }
  .a2ui-text[data-variant='h3'] {
    font-size: var(--_size);
  }
  .a2ui-text[data-variant='caption'] {
    font: var(--_caption);
    color: var(--_text-muted);
  }
  .a2ui-icon {
    display: flex;
    align-items: center;
    min-block-size: 1lh;
    color: var(--_text-muted);
  }
  .a2ui-fill {
    fill: currentColor;
    stroke: none;
  }
  .a2ui > :dir(rtl) :is([data-icon^='arrow'], [data-icon^='skip'], [data-icon='send']) {
    scale: -1 1;
  }
  .a2ui-notice {
    display: flex;
    gap: var(--_space-2);
    margin: 0;
    font: var(--_ui);
    color: var(--_text-muted);
    > .icon {
      block-size: 1lh;
    }
  }

  .a2ui-image {
    display: flex;
    > .image {
      max-block-size: 200px;
      object-fit: contain;
    }
    &[data-variant='largeFeature'] > .image {
      max-block-size: 400px;
    }
    &[data-variant='header'] > * {
      inline-size: 100%;
      object-fit: cover;
    }
    &[data-fit='cover'] > .image {
      object-fit: cover;
    }
    &[data-fit='fill'] > .image {
      object-fit: fill;
    }
    &[data-fit='none'] > .image {
      object-fit: none;
    }
    &[data-fit='scaleDown'] > .image {
      object-fit: scale-down;
    }
  }
  .a2ui-column > * > .a2ui-image[data-fit='cover'] > .image {
    flex-grow: 1;
  }
  /* A small picture is a square. Its placeholder is one button, which still has its words for a screen reader. */
  .a2ui-image:is([data-variant='icon'], [data-variant='avatar'], [data-variant='smallFeature']),
  .a2ui-row > :not([data-weighted]) > .a2ui-image {
    inline-size: 72px;
    aspect-ratio: 1;
    &[data-variant='icon'] {
      inline-size: 24px;
    }
    &[data-variant='avatar'] {
      inline-size: 44px;
    }
    > :is(.image, .image-placeholder) {
      position: relative;
      justify-content: center;
      inline-size: 100%;
      min-block-size: 0;
      padding: 0;
      border-radius: var(--_radius-m);
    }
    &[data-variant='avatar'] > :is(.image, .image-placeholder) {
      border-radius: 50%;
      object-fit: cover;
    }
    > .image-placeholder > :not(.icon) {
      position: absolute;
      inset: 0;
      min-block-size: 0;
      padding: 0;
      border: 0;
      border-radius: inherit;
      font-size: 0;
      background: none !important;
    }
  }
  .a2ui-player {
    inline-size: 100%;
  }
  video.a2ui-player {
    max-block-size: 400px;
    border-radius: var(--_radius-m);
  }
`;
