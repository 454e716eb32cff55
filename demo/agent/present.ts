import { parsePartialJson, type UIMessageChunk } from 'ai';

interface Report {
  json: string;
  /** How much of the content has been sent. Nothing until the artifact has begun. */
  sent?: number;
}

function artifact(data: object): UIMessageChunk {
  return { type: 'data-artifact', id: 'report', data: { id: 'report', ...data } };
}

async function* reportSoFar(report: Report): AsyncGenerator<UIMessageChunk> {
  const { title, content } = ((await parsePartialJson(report.json)).value ?? {}) as Record<string, unknown>;
  if (typeof content !== 'string') return;
  if (report.sent === undefined) yield artifact({ title, mediaType: 'text/markdown', content: '' });
  if (content.length > (report.sent ?? 0)) yield artifact({ delta: content.slice(report.sent) });
  report.sent = content.length;
}

/** Shows the calls of `update_plan` and `write_report` as the task and the artifact that they are about. */
export async function* present(chunks: AsyncIterable<UIMessageChunk>, planId: string): AsyncGenerator<UIMessageChunk> {
  const plans = new Set<string>();
  const reports = new Map<string, Report>();
  for await (const chunk of chunks) {
    const id = 'toolCallId' in chunk ? chunk.toolCallId : '';
    const name = 'toolName' in chunk ? chunk.toolName : '';
    if (name === 'update_plan') plans.add(id);
    if (name === 'write_report' && !reports.has(id)) reports.set(id, { json: '' });

    const report = reports.get(id);
    if (report && chunk.type === 'tool-input-delta') {
      report.json += chunk.inputTextDelta;
      yield* reportSoFar(report);
    } else if (report && chunk.type === 'tool-input-available') {
      yield artifact(chunk.input as object);
    } else if (plans.has(id) && chunk.type === 'tool-input-available') {
      yield { type: 'data-task', id: planId, data: { ...(chunk.input as object), id: planId } };
    } else if (!report && !plans.has(id)) {
      yield chunk;
    }
  }
}
