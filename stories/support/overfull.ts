// More than fits: long titles, words with no place to break, and wide tables.
import type { ToolPart } from '../../src/entries/core.js';

export const LONG_TITLE =
  'Reconcile every open invoice of the last four quarters with the payment provider’s monthly settlement reports';
export const LONG_NAME = 'reconcile_open_invoices_with_monthly_settlement_reports';
export const LONG_URL = `https://reports.finance.example.com/settlements/${'9f86d081884c7d65'.repeat(5)}`;
export const LONG_TITLES = Array.from({ length: 12 }, (_, index) => `${index + 1}. ${LONG_TITLE}`);

const row = (cell: (month: number) => string): string =>
  `| ${Array.from({ length: 12 }, (_, index) => cell(index + 1)).join(' | ')} |`;

export const LONG_MARKDOWN = `# ${LONG_TITLE}

The report is at ${LONG_URL}, and \`${LONG_NAME}\` made it.

${row((month) => `Month ${month}`)}
${row(() => '---:')}
${row((month) => `${month * 1204}`)}

\`\`\`sh
curl --fail --retry 5 "${LONG_URL}"
\`\`\`
`;

export const longCall: ToolPart = {
  type: 'tool',
  id: 'long',
  name: LONG_NAME,
  status: 'completed',
  input: { report_url: LONG_URL, [LONG_NAME]: true, note: LONG_TITLE },
  output: LONG_TITLES,
};
