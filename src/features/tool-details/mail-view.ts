import { html } from 'lit';
import type { Json } from '../../toolkit/core.js';
import { inputRows, type ToolDetails } from '../../toolkit/messages.js';
import type { StringKey } from '../../toolkit/ui.js';
import { detailStyles, resultView } from './details.js';
import './strings.js';

const LABELS: [names: RegExp, label: StringKey][] = [
  [/^(to|recipients?)$/i, 'mailTo'],
  [/^(subject|title)$/i, 'mailSubject'],
  [/^(body|content|text|message)$/i, 'mailBody'],
];

const labelOf: ToolDetails['labelOf'] = (field, t) => {
  const label = LABELS.find(([names]) => names.test(field))?.[1];
  return label && t(label);
};

const joinList = (value: Json | undefined): Json | undefined =>
  Array.isArray(value) && value.length && value.every((item) => typeof item === 'string') ? value.join(', ') : value;

export default {
  styles: detailStyles,
  labelOf,
  render: (call, context) => html`${inputRows(call, context, labelOf, joinList)}${resultView(call, context)}`,
} satisfies ToolDetails;
