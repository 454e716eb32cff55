// A sample project that exists only in memory. Its shell is a stand-in, so no model can run anything on this machine.
import { setTimeout as pause } from 'node:timers/promises';
import type { ToolCall } from '@langchain/core/messages';
import type { StructuredToolInterface } from '@langchain/core/tools';
import { tool, type ToolRuntime } from 'langchain';
import { z } from 'zod';
import type { Progress } from './reports.js';

export const FILE = 'src/theme.css';
export const TEST_COMMAND = 'npm test';

const STYLES = `/* Every colour is text on a white page. */
:root {
  --text: #1b1b1f;
  --muted: #a9a9b3;
  --link: #1f5bd0;
  --danger: #b9251c;
}
`;
const MIN_CONTRAST = 4.5;
/** The pause after each line of output, in tokens. */
const LINE_TIME = 10;

const path = z.literal(FILE, `The project has one file, ${FILE}.`);
export const editSchema = z.object({ path, old_string: z.string().min(1), new_string: z.string() });
type Edit = z.infer<typeof editSchema>;

const applyEdit = (text: string, edit: Edit): string => text.replace(edit.old_string, () => edit.new_string);

/** As WCAG 2 defines it. */
function contrastOnWhite(hex: string): number {
  const luminance = [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
    const level = parseInt(hex.slice(2 * index, 2 * index + 2), 16) / 255;
    return sum + weight * (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
  }, 0);
  return 1.05 / (luminance + 0.05);
}

const green = (text: string): string => `\x1b[32m${text}\x1b[0m`;
const red = (text: string): string => `\x1b[31m${text}\x1b[0m`;

/** The project's test, which reads the colours as they now are. */
function testColours(styles: string): { lines: string[]; exitCode: number } {
  const checks = [...styles.matchAll(/(--[\w-]+): *([^;\n]*)/g)].map(([, name = '', value = '']) => {
    const contrast = /^#[\da-f]{6}$/i.test(value) ? contrastOnWhite(value.slice(1)) : 0;
    const finding = contrast ? `has a contrast of ${contrast.toFixed(1)}` : 'is not written as #rrggbb';
    return { text: `${name} ${finding}`, passes: contrast >= MIN_CONTRAST };
  });
  const failed = checks.filter(({ passes }) => !passes).length;
  const lines = [
    `Each colour needs a contrast of ${MIN_CONTRAST}`,
    ...checks.map(({ text, passes }) => (passes ? `${green('✓')} ${text}` : red(`✗ ${text}`))),
    '',
    (failed ? red : green)(`${checks.length - failed} passed, ${failed} failed`),
  ];
  return { lines, exitCode: failed ? 1 : 0 };
}

/** The file starts as the conversation's finished calls left it. */
export function createProjectTools(finished: ToolCall[], paceMs: number): StructuredToolInterface[] {
  const edits = finished.flatMap(({ name, args }) => (name === 'edit_file' && editSchema.safeParse(args).data) || []);
  let styles = edits.reduce(applyEdit, STYLES);

  const bash = tool(
    async ({ command }, { toolCallId, writer, signal }: ToolRuntime) => {
      if (command.trim() !== TEST_COMMAND) {
        return JSON.stringify({ output: `This shell is a stand-in. It knows only "${TEST_COMMAND}".`, exitCode: 127 });
      }
      const { lines, exitCode } = testColours(styles);
      let output = '';
      for (const line of lines) {
        output += `${line}\n`;
        writer?.({ type: 'progress', toolCallId, output } satisfies Progress);
        await pause(paceMs * LINE_TIME, undefined, { signal });
      }
      return JSON.stringify({ output, exitCode });
    },
    {
      name: 'bash',
      description: `Runs "${TEST_COMMAND}" in a sample project, whose one file is ${FILE}. It knows no other command.`,
      schema: z.object({ command: z.string() }),
    },
  );

  const read = tool(() => styles, {
    name: 'read_file',
    description: 'Reads a file of the sample project.',
    schema: z.object({ path }),
  });

  const edit = tool(
    (change) => {
      if (!styles.includes(change.old_string)) throw new Error('The file does not have that old_string.');
      styles = applyEdit(styles, change);
      return JSON.stringify({ success: true });
    },
    { name: 'edit_file', description: 'Replaces text in a file, once the user has approved it.', schema: editSchema },
  );

  return [bash, read, edit];
}
