// The demo's main story: research that ends in a chart and a report, and what becomes of the user's edit.
import type { Lines } from './lines.js';
import type { Layer } from './measure.js';
import { bestIn, type Call, linkTo, listIn, literal, type Move, REPORT_ID, search, type Turn } from './turn.js';

const TABLE_ROWS = 5;
const QUOTED_LINES = 5;

function plan({ planSteps }: Lines, done: number): Call {
  const statusOf = (index: number): string => (index < done ? 'completed' : index === done ? 'in_progress' : 'pending');
  const todos = planSteps.map((content, index) => ({ content, status: statusOf(index) }));
  return { name: 'write_todos', input: { todos } };
}

const write = (id: string, title: string, mediaType: string, content: string): Call => ({
  name: 'write_artifact',
  input: { id, title, mediaType, content },
});

function chartOf(layers: Layer[], { chartTitle, columns }: Lines): Call {
  const chart = {
    width: 340,
    height: { step: 28 },
    data: { values: layers.map(({ layer, lines }) => ({ layer, lines })) },
    mark: 'bar',
    encoding: {
      y: { field: 'layer', type: 'nominal', sort: '-x', title: null },
      x: { field: 'lines', type: 'quantitative', title: columns[2] },
    },
  };
  return write('chart', chartTitle, 'application/vnd.vegalite+json', JSON.stringify(chart, null, 2));
}

const count = (value: number): string => value.toLocaleString('en');

export function researchAndReport({ lines, outputs }: Turn): Move {
  const bestOfEachSearch = bestIn(outputs);
  const layers = listIn<Layer>(outputs, 'layers');
  const notes = bestOfEachSearch.map((result) => `- ${linkTo(result)}\n  ${literal(result.summary)}`).join('\n');
  const report = (findings: string): Call =>
    write(REPORT_ID, lines.reportTitle, 'text/markdown', lines.report(findings, notes));

  const rows = layers.slice(0, TABLE_ROWS).map(({ layer, files, lines }) => [`\`${layer}\``, files, count(lines)]);
  const table = [lines.columns, ['---', '--:', '--:'], ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  const total = layers.reduce((sum, layer) => sum + layer.lines, 0);
  const size = lines.size(count(total), layers[0]?.layer ?? '', Math.round((100 * (layers[0]?.lines ?? 0)) / total));
  const cited = bestOfEachSearch.map(({ summary, number }) => `- ${literal(summary)} [${number}]`).join('\n');

  // Each move makes one call, so the count of outputs says which is next. A call that was stopped is made again.
  const moves: Move[] = [
    { reasoning: lines.thoughts, text: lines.willPlan, calls: [plan(lines, 0)] },
    { calls: [search('architecture layers')] },
    { calls: [search('image security')] },
    { calls: [plan(lines, 1)] },
    { calls: [report(lines.notMeasured)] },
    { calls: [plan(lines, 2)] },
    { calls: [{ name: 'measure_source', input: {} }] },
    { calls: [chartOf(layers, lines)] },
    { calls: [plan(lines, 3)] },
    { calls: [report(`${size}\n\n${table}`)] },
    { calls: [plan(lines, 4)] },
  ];
  return moves[outputs.length] ?? { text: lines.reported(size, cited) };
}

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/).flatMap((line) => line.trim() || []);

/** Says which lines the user added to the report and took out of it. */
export function describeEdit({ report, lines }: Turn): string {
  if (report?.edited === undefined) return '';
  const [before, after] = [new Set(linesOf(report.written)), new Set(linesOf(report.edited))];
  const added = [...after].filter((line) => !before.has(line));
  const removed = [...before].filter((line) => !after.has(line));
  const quotes = added.slice(0, QUOTED_LINES).map((line) => `> ${literal(line.replace(/^(#+|[-*>]) +/, ''))}\n\n`);
  return `${lines.readEdit(added.length, removed.length)}\n\n${quotes.join('')}`;
}

/** The report as it now stands, with its heading as the subject. */
export function reportAsMail({ report, lines }: Turn): { subject: string; body: string } | undefined {
  if (!report) return undefined;
  const body = report.edited ?? report.written;
  return { subject: /^# +(.+)/m.exec(body)?.[1] ?? lines.reportTitle, body };
}
