import { css } from 'lit';

/** Blocks have a margin only above, so that it makes no difference where a group of them begins. */
export const textStyles = css`
  .markdown {
    position: relative;
    overflow-wrap: anywhere;

    p,
    ul,
    ol,
    dl,
    blockquote,
    details,
    .callout,
    .code-block,
    .hosted,
    .table-block,
    .html,
    .overflow {
      margin: var(--_space-3) 0 0;
    }
    h1,
    h2,
    h3,
    h4,
    h5,
    h6 {
      margin: var(--_space-5) 0 calc(var(--_space-2) - var(--_space-3));
      font-size: 1em;
      font-weight: 600;
    }
    h1 {
      font-size: 1.25em;
      line-height: 1.4;
    }
    h2 {
      font-size: 1.125em;
      line-height: calc(26 / 18);
    }
    strong {
      font-weight: 600;
    }
    code,
    kbd {
      padding: 0.1em 0.35em;
      border-radius: var(--_radius-s);
      font: 0.875em var(--_mono);
      background: var(--_fill);
    }
    :dir(rtl) code {
      direction: ltr;
      unicode-bidi: isolate;
    }
    hr {
      margin: var(--_space-5) 0 var(--_space-3);
      border: 0;
      border-block-start: var(--_hairline);
    }
    ul,
    ol {
      padding-inline-start: 1.75em;
    }
    ol[data-digits='3'] {
      padding-inline-start: 2.4em;
    }
    ol[data-digits='4'] {
      padding-inline-start: 3em;
    }
    li,
    li > ul,
    li > ol {
      margin-block-start: var(--_space-1);
    }
    /* Its marker is on the side where the list has no padding. */
    :dir(ltr) > li:dir(rtl),
    :dir(rtl) > li:dir(ltr) {
      margin-inline-start: 1.75em;
    }
    li::marker {
      color: var(--_text-muted);
    }
    blockquote,
    .callout {
      padding-inline-start: var(--_space-4);
      border-inline-start: 2px solid var(--_tone, var(--_border));
    }
    blockquote {
      --_tone: var(--_border);
      color: var(--_text-muted);
    }
    summary {
      font-weight: 500;
      cursor: pointer;
    }
  }
  .markdown.markdown > :first-child,
  .markdown .html > :first-child,
  .markdown blockquote > :first-child,
  .markdown .footnotes li > :first-child,
  .markdown li.task > input + *,
  .markdown > :first-child > li:first-child,
  .markdown > :first-child > li:first-child > :first-child {
    margin-block-start: 0;
  }
  /* A group's size is remembered from the start, so that nothing moves when it is first skipped. */
  .run,
  .long > tbody {
    contain: layout;
    contain-intrinsic-block-size: auto 640px;
  }
  [data-vast] > :is(.run, tbody, .lines),
  [data-vast] > .ream > * {
    content-visibility: auto;
  }
  /* Containment clips at the edge of a group, and the markers hang outside it. */
  [data-vast] > .run {
    margin-inline: -3em;
    padding-inline: 3em;
  }

  .markdown .task {
    position: relative;
    list-style: none;
  }
  .markdown .task > input {
    position: absolute;
    inset-block-start: calc(0.5lh - 7px);
    inset-inline-start: -1.4em;
    inline-size: 14px;
    block-size: 14px;
    margin: 0;
    border: 1.5px solid var(--_border-strong);
    border-radius: calc(var(--_radius-m) / 2);
    font: inherit;
    appearance: none;
  }
  .markdown .task > input:checked {
    border-color: transparent;
    background: var(--_primary);
  }
  .markdown .task > input:checked::before {
    content: '';
    position: absolute;
    inset: 1px 3.5px 3px;
    border: solid var(--_on-primary);
    border-width: 0 1.5px 1.5px 0;
    rotate: 45deg;
  }

  .callout {
    --_tone: var(--_accent);
  }
  .callout.tip {
    --_tone: var(--_success);
  }
  .callout.important {
    --_tone: var(--_keyword);
  }
  .callout.warning {
    --_tone: var(--_warning);
  }
  .callout.caution {
    --_tone: var(--_danger);
  }
  .callout-title {
    display: flex;
    gap: var(--_space-2);
    align-items: center;
    margin-block-end: calc(var(--_space-1) - var(--_space-3));
    font-weight: 500;
    color: var(--_tone);
  }

  .footnote-marker {
    line-height: 0;
  }
  .markdown .footnotes {
    margin-block-start: var(--_space-4);
    padding-block-start: var(--_space-2);
    border-block-start: var(--_hairline);
    font: var(--_ui);
    color: var(--_text-muted);
  }
  .remark {
    display: block;
    font: var(--_caption);
    color: var(--_text-muted);
  }
  .overflow {
    white-space: pre-wrap;
  }

  .math:not(:has(math)) {
    font: 0.875em var(--_mono);
    white-space: pre-wrap;
  }
  .math.display {
    display: block;
    margin-block: var(--_space-1);
    padding-block: var(--_space-1);
    overflow: auto hidden;
    scrollbar-width: thin;
  }
  /* A display formula has a line of its own already. */
  .math.display + br {
    display: none;
  }

  /* It takes no room, so the last word wraps as it will when the cursor has gone. */
  [data-cursor]::after {
    content: '';
    display: inline-block;
    inline-size: 0.5em;
    block-size: 0.5em;
    margin-inline: 0.25em -0.75em;
    border-radius: 50%;
    background: currentColor;
    vertical-align: 0.1em;
    forced-color-adjust: preserve-parent-color;
  }
`;
