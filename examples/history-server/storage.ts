import type { HistoryStorage } from 'agent-ui-elements/core';

/** For the page: `chat.storage = serverStorage('/history')`. */
export function serverStorage(url: string): HistoryStorage {
  async function call<T>(method: string, query: Record<string, string>, body?: unknown): Promise<T> {
    const response = await fetch(`${url}?${new URLSearchParams(query)}`, {
      method,
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`The history server answered with HTTP ${response.status}.`);
    return ((await response.json()) ?? undefined) as T;
  }
  return {
    list: () => call('GET', {}),
    load: (id, before) => call('GET', before === undefined ? { id } : { id, before: String(before) }),
    save: (change) => call('PUT', { id: change.head.id }, change),
    delete: (id) => call('DELETE', { id }),
  };
}
