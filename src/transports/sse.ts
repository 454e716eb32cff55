export interface SseEvent {
  data: string;
  event?: string;
  id?: string;
}

/**
 * Parses server-sent events. The function that it returns takes text with LF line ends, cut anywhere, and returns how
 * many characters it holds of an unfinished event. An event has only its own `id`, and not that of an earlier one.
 */
export function sseParser(
  onEvent: (event: SseEvent) => void,
  onOtherLine?: (line: string) => void,
): (text: string) => number {
  let unfinishedLine = '';
  let data: string | undefined, event: string | undefined, id: string | undefined;
  return (text) => {
    const lines = text.split('\n');
    lines[0] = unfinishedLine + lines[0];
    unfinishedLine = lines.pop() ?? '';
    for (const line of lines) {
      const [prefix = '', field] = /^(data|event|id)(?:: ?|$)/.exec(line) ?? [];
      const value = line.slice(prefix.length);
      if (field === 'data') data = data === undefined ? value : `${data}\n${value}`;
      else if (field === 'event') event = value || undefined;
      else if (field === 'id') id = value.includes('\0') ? id : value;
      else if (line) onOtherLine?.(line);
      else {
        if (data !== undefined) onEvent(id ? { data, event, id } : { data, event });
        data = event = id = undefined;
      }
    }
    return unfinishedLine.length + (data?.length ?? 0);
  };
}
