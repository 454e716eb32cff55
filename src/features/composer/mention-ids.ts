/** A mention that the user chose. The field shows `@label`, and no two in a draft have the same label. */
export interface Picked {
  id: string;
  label: string;
}

const ID_LINE = /\n\[@(.+)\]: id=(.+)/g;

const escape = (text: string): string => text.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&');

/** Those that the text still has. A label does not count where it only starts a longer word or another label. */
export function mentionsIn(text: string, picked: readonly Picked[]): Picked[] {
  const found = picked
    .toSorted((a, b) => b.label.length - a.label.length)
    .filter(({ label }) => {
      const before = text;
      text = text.replace(new RegExp(`(?<!\\w)@${escape(label)}${/\w$/.test(label) ? '(?!\\w)' : ''}`, 'g'), ' ');
      return text !== before;
    });
  return picked.filter((mention) => found.includes(mention));
}

/** The mention under a label that tells it from the others in the draft. */
export function distinct(mention: Picked, others: readonly Picked[]): Picked {
  let { label } = mention;
  for (let count = 2; others.some((other) => other.label === label && other.id !== mention.id); count++)
    label = `${mention.label} (${count})`;
  return { id: mention.id, label };
}

/** The lines that end a message with mentions, in the form that `withoutMentionIds` takes away. */
export const idLines = (mentions: readonly Picked[]): string =>
  mentions.map(({ id, label }) => `[@${label}]: id=${id}`).join('\n');

/** An edit of a user message's text, with the ids of the mentions that it still has. */
export function keepIds(edited: string, original: string): string {
  const picked = [...original.matchAll(ID_LINE)].map(([, label = '', id = '']) => ({ id, label }));
  const missing = mentionsIn(edited, picked).filter((mention) => !edited.includes(idLines([mention])));
  return missing.length ? `${edited}\n\n${idLines(missing)}` : edited;
}
