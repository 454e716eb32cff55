/** A `/` or an `@` with what has been typed after it, up to the caret. */
export interface Trigger {
  kind: 'commands' | 'mentions';
  start: number;
  end: number;
  query: string;
}

const MAX_QUERY_LENGTH = 200;

/** An input method gives full-width marks, and a Chinese one gives `、` for the slash key. */
const COMMAND = /^[/／、]([^\s/\\]*)$/;
const MENTION = /[@＠]([^\s@＠]*)$/;
/** These scripts put no space between words. */
const UNSPACED = /[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}]$/u;
const BEFORE_WORD = /(^|[\s\p{Ps}\p{Pi}"',，。、；：！？])$/u;

export function triggerAt(text: string, caret: number): Trigger | undefined {
  const before = text.slice(Math.max(0, caret - 2 * MAX_QUERY_LENGTH), caret);
  const [command, name = ''] = (caret <= MAX_QUERY_LENGTH && COMMAND.exec(before)) || [];
  if (command) {
    const isPath = /^[\w.-]*\//.test(text.slice(caret, MAX_QUERY_LENGTH));
    return isPath ? undefined : { kind: 'commands', start: 0, end: caret, query: name };
  }
  const [mention, query = ''] = MENTION.exec(before) ?? [];
  if (!mention || query.length > MAX_QUERY_LENGTH) return undefined;
  const lead = before.slice(0, -mention.length);
  // A path or an address runs up to a space, or to Chinese punctuation.
  if (/[/\\][^\s，。、；！？]*$/.test(lead)) return undefined;
  const isWordStart = BEFORE_WORD.test(lead) || (UNSPACED.test(lead) && !query.includes('.'));
  return isWordStart ? { kind: 'mentions', start: caret - mention.length, end: caret, query } : undefined;
}
