// Large tool calls and artifacts, as the AG-UI frames that carry them.
import { contentOf, KINDS, type Kind, point, prose } from './artifacts.ts';

const DELTA_LENGTH = 50;
const DELTAS_PER_STEP = 160;
/** A result is one frame, which the network delivers in pieces. */
const CHUNK_LENGTH = 1400;
const CHUNKS_PER_STEP = 40;

export interface LargeCase {
  sizes: [small: number, large: number];
  /** The chunks of the reply that arrive before each animation frame. */
  steps(size: number): string[][];
  /** What shows once it is complete. */
  ready: string;
}

export const sse = (frame: object): string => `data: ${JSON.stringify(frame)}\n\n`;

const cut = <T extends string | string[]>(whole: T, length: number): T[] =>
  Array.from({ length: Math.ceil(whole.length / length) }, (_, at) => whole.slice(at * length, (at + 1) * length) as T);

const inDeltas = (text: string, frameOf: (delta: string) => object): string[][] =>
  cut(
    cut(text, DELTA_LENGTH).map((delta) => sse(frameOf(delta))),
    DELTAS_PER_STEP,
  );

const call = (toolCallName: string, input: object): string[][] => [
  [sse({ type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName })],
  ...inDeltas(JSON.stringify(input), (delta) => ({ type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta })),
  [sse({ type: 'TOOL_CALL_END', toolCallId: 'c' })],
];

const result = (name: string, output: Pick<Kind, 'piece' | 'around'>, ready: string): LargeCase => ({
  sizes: [1_250_000, 5_000_000],
  steps: (size) => {
    const frame = sse({ type: 'TOOL_CALL_RESULT', messageId: 'r', toolCallId: 'c', content: contentOf(output, size) });
    return [...call(name, { query: 'all' }), ...cut(cut(frame, CHUNK_LENGTH), CHUNKS_PER_STEP)];
  },
  ready: `tool-call-card ${ready}`,
});

const input = (name: string, field: string, ready: string): LargeCase => ({
  sizes: [250_000, 1_000_000],
  steps: (size) => call(name, { title: 'Notes', [field]: contentOf({ piece: prose }, size) }),
  ready,
});

function artifact(kind: Kind): LargeCase {
  const update = (fields: object): object => ({ type: 'CUSTOM', name: 'artifact', value: { id: 'a', ...fields } });
  return {
    sizes: [250_000, 1_000_000],
    steps: (size) => [
      [sse(update({ mediaType: kind.mediaType }))],
      ...inDeltas(contentOf(kind, size), (delta) => update({ delta })),
    ],
    ready: `artifact-viewer :is(${kind.ready})`,
  };
}

const hit = (index: number): string =>
  `Title: Page ${index}\nURL: https://example.com/${index}\nSummary: Some words.\n\n`;

export const LARGE: Record<string, LargeCase> = {
  'result-rows': result('query', { piece: point, around: ['[', '{"day":0}]'] }, 'table'),
  'result-text': result('read', { piece: prose }, ':text("Part 0")'),
  'result-search': result('web_search', { piece: hit }, '.hit'),
  'input-mail': input('send_mail', 'body', 'tool-call-card :text("Part 0")'),
  'input-as-artifact': input('write_file', 'content', 'artifact-viewer .page'),
  ...Object.fromEntries(Object.entries(KINDS).map(([name, kind]) => [`artifact-${name}`, artifact(kind)])),
};
