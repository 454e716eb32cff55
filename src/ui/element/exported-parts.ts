// Made from the elements' `@csspart` tags by `npm run manifest`. Do not edit.

/** A value for `exportparts`. */
const withPrefix = (prefix: string, names: string): string => names.replace(/[^,]+/g, `$&:${prefix}$&`).slice(0, -1);

export const TOOL_PARTS = withPrefix(
  'tool-',
  'base,' +
    'head,' +
    'progress,' +
    'attachments,' +
    'body,' +
    'input,' +
    'results,' +
    'buttons,',
);

export const TASK_PARTS = withPrefix(
  'task-',
  'base,' +
    'head,' +
    'progress,' +
    'step,' +
    'call,' +
    'action,',
);

export const STREAM_PARTS = withPrefix(
  '',
  'scroller,' +
    'message,' +
    'user-message,' +
    'assistant-message,' +
    'system-message,' +
    'bubble,' +
    'text,' +
    'reasoning,' +
    'tool-call,' +
    'task,' +
    'question,' +
    'buttons,' +
    'artifact,' +
    'file,' +
    'citation,' +
    'sources,' +
    'actions,' +
    'versions,' +
    'editor,' +
    'search,' +
    'error,' +
    'scroll-button,' +
    'tool-base,' +
    'tool-head,' +
    'tool-progress,' +
    'tool-attachments,' +
    'tool-body,' +
    'tool-input,' +
    'tool-results,' +
    'tool-buttons,' +
    'task-base,' +
    'task-head,' +
    'task-progress,' +
    'task-step,' +
    'task-call,' +
    'task-action,',
);

export const COMPOSER_PARTS = withPrefix(
  'composer-',
  'base,' +
    'notice,' +
    'attachment,' +
    'field,' +
    'button,',
);

export const PANEL_PARTS = withPrefix(
  'panel-',
  'tabs,' +
    'head,' +
    'notice,' +
    'body,' +
    'editor,',
);

export const THREADS_PARTS = withPrefix(
  'threads-',
  'new,' +
    'search,' +
    'thread,' +
    'notice,',
);

export const PICKER_PARTS = withPrefix(
  'picker-',
  'group,' +
    'tool,' +
    'parameters,',
);

export const SIDEBAR_PARTS = withPrefix(
  'sidebar-',
  'list,' +
    'source,' +
    'empty,',
);
