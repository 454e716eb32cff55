// A surface that was created with `sendDataModel` sends its data with every request.
import { type AgentStore, asRecord, asRecords, copyJson, type Json, lookup, register } from '../../toolkit/core.js';
import type { Services } from '../../toolkit/messages.js';
import type { AgentRequest } from '../../toolkit/protocols.js';
import type { Session } from '../../toolkit/ui.js';
import { Budget } from './budget.js';
import { isA2ui, surfacesOf } from './operations.js';
import { Surface } from './surface.js';

const sessions = new WeakMap<AgentStore, Session & { protocol?: unknown }>();

export const sendDataOf = (session: Session): void => void sessions.set(session.store, session);

/** By the surface's id. It is read from the stored parts, so it holds no password. */
function dataIn(store: AgentStore): Map<string, Json> {
  const parts = store.getParts('data');
  const latest = new Map<string, Surface>();
  for (const part of parts.filter(isA2ui))
    for (const [id, operations] of surfacesOf(part, parts)) {
      const saved = asRecords(part.input).find(({ surfaceId }) => surfaceId === id);
      const surface = new Surface(id, saved);
      surface.update(operations, store.getSnapshot().history.at(-1)?.id);
      latest.set(id, surface);
    }
  const data = new Map<string, Json>();
  const budget = new Budget();
  for (const [id, surface] of [...latest].reverse())
    if (surface.sendsData) budget.run(() => data.set(id, copyJson(budget.spendOn(surface.currentData().root))));
  return data;
}

function addTo(request: AgentRequest, store: AgentStore): AgentRequest {
  const session = sessions.get(store);
  // A model's own API refuses a field that it does not know. It meets a surface only in a conversation from elsewhere.
  const data = session && !/open.?ai|anthropic/i.test(String(session.protocol)) ? dataIn(store) : undefined;
  if (!data?.size) return request;
  // An action brings its surface's data as it was at the press.
  const surfaces = { ...Object.fromEntries(data), ...asRecord(asRecord(request.body.a2uiClientDataModel).surfaces) };
  return { ...request, body: { ...request.body, a2uiClientDataModel: { version: 'v0.9', surfaces } } };
}

const earlier = lookup('services', 'appContext') as Services['appContext'] | undefined;
register({
  services: { appContext: { addTo: (request, store) => addTo(earlier?.addTo(request, store) ?? request, store) } },
});
