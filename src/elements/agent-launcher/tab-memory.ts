/** What a launcher takes along to the next page. */
export interface Memory {
  open?: boolean;
  unread?: boolean;
  running?: boolean;
}

const PREFIX = 'agent-ui-elements:launcher:';

export function recall(name: string): Memory {
  try {
    return Object(JSON.parse(sessionStorage.getItem(PREFIX + name) ?? '')) as Memory;
  } catch {
    return {};
  }
}

export function remember(name: string, memory: Memory): void {
  try {
    sessionStorage.setItem(PREFIX + name, JSON.stringify(memory));
  } catch {
    // The session reports storage that is blocked or full.
  }
}
