// Starts a run, on the current endpoints or the older ones. No signal ends these requests: the run would go on unseen.
import { agentError, asRecord, Failure, type Json, type JsonObject, toText } from '../../toolkit/core.js';
import type { AgentRequest, FrameStream } from '../../toolkit/protocols.js';
import type { Plan } from './plan.js';
import { STREAM_MODES } from './run-decoder.js';
import type { Thread } from './server.js';

/** The host's own fields, such as `config` and `metadata`, with what every run needs. */
async function paramsOf(thread: Thread, { body, model }: AgentRequest, { checkpoint }: Plan): Promise<JsonObject> {
  const config = asRecord(body.config);
  const configurable = {
    ...(model && { model }),
    ...asRecord(config.configurable),
    ...(checkpoint && { checkpoint_id: checkpoint }),
  };
  const assistant = body.assistant_id ?? (await thread.server.assistant());
  return { ...body, assistant_id: assistant, config: { ...config, configurable } };
}

/** Gives the number of the last event before the run's own. */
export async function startByCommand(thread: Thread, request: AgentRequest, plan: Plan): Promise<number> {
  const params = await paramsOf(thread, request, plan);
  const send = async (method: string, fields: JsonObject): Promise<JsonObject> =>
    asRecord(await thread.request('/commands', { body: { id: 1, method, params: { ...params, ...fields } } }));
  const { resume, ...changes } = plan.command ?? {};
  const entryOf = ([id, response]: [string, Json?]): JsonObject => ({ namespace: [], interrupt_id: id, response });
  let response =
    resume && (await send('input.respond', { responses: Object.entries(resume).map(entryOf), ...changes }));
  // A server that has restarted no longer knows the thread's assistant, and takes the answers as a run's input.
  if (!response || response.error === 'no_such_run')
    response = await send('run.start', { input: resume ?? plan.input });
  if (response.type !== 'success') throw new Failure(agentError(toText(response.message), toText(response.error)));
  return Number(asRecord(response.meta).applied_through_seq) || 0;
}

export async function startByStream(thread: Thread, request: AgentRequest, plan: Plan): Promise<FrameStream> {
  const { input, command } = plan;
  const body = {
    ...(await paramsOf(thread, request, plan)),
    ...(command ? { command } : { input }),
    stream_mode: STREAM_MODES,
    stream_subgraphs: true,
    stream_resumable: true,
    if_not_exists: 'create',
    on_disconnect: 'continue',
  };
  return thread.link.stream(thread.url('/runs/stream'), { body });
}
