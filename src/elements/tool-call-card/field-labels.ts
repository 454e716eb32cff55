import type { StringKey, Translate } from '../../ui/strings/strings.js';

const LABELS: [view: string, names: RegExp, label: StringKey][] = [
  ['send_mail', /^(to|recipients?)$/i, 'mailTo'],
  ['send_mail', /^(subject|title)$/i, 'mailSubject'],
  ['send_mail', /^(body|content|text|message)$/i, 'mailBody'],
  ['web_search', /^(q|query)$/i, 'searchQuery'],
];

/** What a built-in view calls a field of the input, if it knows the field. */
export function fieldLabel(view: string, name: string, t: Translate): string | undefined {
  const label = LABELS.find(([owner, names]) => owner === view && names.test(name))?.[2];
  return label && t(label);
}
