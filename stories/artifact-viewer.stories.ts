import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import { action } from 'storybook/actions';
import type { ArtifactPart } from '../src/entries/core.js';
import { COUNTER, FLOW, TABLE, VEGA_LITE } from './support/artifacts.js';
import { reportArtifact } from './support/parts.js';
import { chinese, english } from './support/report.js';
import { LONG_MARKDOWN, LONG_TITLE, LONG_TITLES } from './support/overfull.js';
import { press } from './support/press.js';

interface Args {
  artifact?: ArtifactPart | ArtifactPart[];
  exit?: 'close' | 'back';
}
type Story = StoryObj<Args>;

export default {
  title: 'Elements/artifact-viewer',
  component: 'artifact-viewer',
  parameters: { fillsPage: true },
  argTypes: { artifact: { control: 'object' }, exit: { control: 'inline-radio', options: ['close', 'back'] } },
  render: ({ artifact, exit }) =>
    html`<artifact-viewer .artifact=${artifact} exit=${ifDefined(exit)} @agent-artifact-edit=${action('agent-artifact-edit')} @agent-artifact-close=${action('agent-artifact-close')}></artifact-viewer>`,
} satisfies Meta<Args>;

const report = reportArtifact(english);
const revised = { ...report, version: 2, content: `${report.content}3. Review the saved replies about billing.\n` };

const QUERY = `select topic, count(*) as tickets
from tickets
where created_at > now() - interval '7 days'
group by topic
order by tickets desc;
`;

const PAGE = `<body style="margin: 32px; font-family: system-ui, sans-serif">
  <h1>Support status</h1>
  <p>We are answering within <strong>38 minutes</strong>.</p>
  <label>Tickets closed this week <progress value="371" max="412"></progress></label>
</body>`;

const CHART = `<svg xmlns="http://www.w3.org/2000/svg" width="480" height="180" font-family="sans-serif">
  <rect width="480" height="180" fill="#fff" />
  <text x="20" y="46">Billing</text><rect x="100" y="24" width="336" height="32" fill="#1f5bd0" />
  <text x="20" y="96">Sign-in</text><rect x="100" y="74" width="262" height="32" fill="#1f5bd0" />
  <text x="20" y="146">Exports</text><rect x="100" y="124" width="226" height="32" fill="#1f5bd0" />
</svg>`;

function showing(title: string, mediaType: string, content: string, language?: string): Story {
  return { args: { artifact: { type: 'artifact', id: title, version: 1, title, mediaType, content, language } } };
}

export const Document: Story = { args: { artifact: report } };

export const Versions: Story = { args: { artifact: [report, revised], exit: 'close' } };

export const Code: Story = showing('tickets-by-topic.sql', 'application/sql', QUERY, 'sql');

/** The preview is in a sandboxed frame. */
export const Page: Story = showing('Status page', 'text/html', PAGE);

export const Drawing: Story = showing('Tickets by topic', 'image/svg+xml', CHART);

/** Its script waits for Run. */
export const Interactive: Story = showing('Counter', 'text/html', COUNTER);

export const Table: Story = { ...showing('tickets.csv', 'text/csv', TABLE), parameters: { shows: '.sheet' } };

export const Chart: Story = {
  ...showing('Tickets this week', 'application/vnd.vegalite+json', VEGA_LITE),
  parameters: { shows: '.figure' },
};

export const Diagram: Story = { ...showing('Routing', 'text/vnd.mermaid', FLOW), parameters: { shows: '.figure' } };

export const Json: Story = showing(
  'limits.json',
  'application/json',
  '{"plan":"team","seats":12,"regions":["eu","us"]}',
);

export const Several: Story = {
  args: { artifact: [Table.args?.artifact ?? [], Chart.args?.artifact ?? [], report, revised].flat() },
};

export const NoPreview: Story = showing('attachments.zip', 'application/zip', 'UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==');

export const Empty: Story = {};

export const Overfull: Story = {
  args: {
    artifact: [
      ...LONG_TITLES.slice(0, 6).map((title) => ({ ...report, id: title, title })),
      { ...report, title: LONG_TITLE, content: LONG_MARKDOWN },
    ],
    exit: 'back',
  },
};

export const Changes: Story = {
  ...Versions,
  tags: ['!autodocs'],
  play: press('.switch .button:last-child'),
  parameters: { shows: '.diff' },
};

export const Editing: Story = { ...Document, tags: ['!autodocs'], play: press('.actions button') };

export const Chinese: Story = { args: { artifact: reportArtifact(chinese) }, globals: { language: 'zh-Hans' } };
