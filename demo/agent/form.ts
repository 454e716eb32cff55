// A tool that draws a form in the conversation, as an A2UI surface.
import { tool, type ToolRuntime } from 'langchain';
import { z } from 'zod';
import { linesFor } from './lines.js';
import type { Surface } from './reports.js';

const CATALOGUE = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';

const fieldSchema = z.object({
  label: z.string(),
  value: z.union([z.string(), z.boolean()]).describe('What it starts with. A boolean makes a checkbox.'),
  options: z.array(z.string()).optional(),
});
const formSchema = z.object({ fields: z.array(fieldSchema), submit: z.string().describe('The label of the button.') });
export type Form = z.infer<typeof formSchema>;

function controlOf({ value, options }: Form['fields'][number]): object {
  if (!options) return { component: typeof value === 'boolean' ? 'CheckBox' : 'TextField' };
  const choices = options.map((label) => ({ label, value: label }));
  return { component: 'ChoicePicker', displayStyle: 'chips', options: choices };
}

function surfaceOf(surfaceId: string, { fields, submit }: Form): object[] {
  const controls = fields.map((field, index) => {
    const id = `field${index}`;
    return { id, label: field.label, value: { path: `/${id}` }, ...controlOf(field) };
  });
  const context = Object.fromEntries(controls.map(({ label, value }) => [label, value]));
  const components = [
    { id: 'root', component: 'Card', child: 'form' },
    { id: 'form', component: 'Column', children: [...controls.map(({ id }) => id), 'submit'] },
    ...controls,
    {
      id: 'submit',
      component: 'Button',
      variant: 'primary',
      child: 'label',
      action: { event: { name: 'submit', context } },
    },
    { id: 'label', component: 'Text', text: submit },
  ];
  const values = fields.map(({ value, options }, index) => [`field${index}`, options ? [value] : value] as const);
  return [
    { createSurface: { surfaceId, catalogId: CATALOGUE } },
    { updateComponents: { surfaceId, components } },
    { updateDataModel: { surfaceId, value: Object.fromEntries(values) } },
  ].map((message) => ({ version: 'v0.9', ...message }));
}

export const showForm = tool(
  (form, { toolCallId, writer }: ToolRuntime) => {
    const fallback = linesFor(form.submit).noForms;
    writer?.({ type: 'surface', operations: surfaceOf(toolCallId, form), fallback } satisfies Surface);
    return JSON.stringify({ shown: true });
  },
  {
    name: 'show_form',
    description: 'Shows a form. It ends your turn, and the answers come as the next message.',
    returnDirect: true,
    schema: formSchema,
  },
);
