// The script's form scene: ask how a chat should be set up, then write its tags.
import type { Form } from './form.js';
import type { Move, Turn } from './turn.js';

const PROTOCOLS = ['ag-ui', 'ai-sdk', 'langgraph', 'openai-chat'];

export function askForSetup({ lines }: Turn): Move {
  const { protocol, address, launcher, persist, submit } = lines.form;
  const fields: Form['fields'] = [
    { label: protocol, value: 'ag-ui', options: PROTOCOLS },
    { label: address, value: '/api/chat' },
    { label: persist, value: true },
    { label: launcher, value: false },
  ];
  return { text: lines.willAsk, calls: [{ name: 'show_form', input: { fields, submit } }] };
}

/** A form comes back as a message: the button's label, then a line for each field. */
export function writeTags({ prompt, lines }: Turn): Move {
  const { protocol, address, launcher, persist } = lines.form;
  const valueOf = (label: string): string => new RegExp(`^${label}: (.*)`, 'im').exec(prompt)?.[1] ?? '';
  const attribute = (name: string, value: string): string =>
    value && ` ${name}="${value.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`;
  const tag = valueOf(launcher) === '✓' ? 'agent-launcher' : 'agent-chat';
  const attributes = [
    attribute('src', valueOf(address) || '/api/chat'),
    attribute('protocol', valueOf(protocol)),
    valueOf(persist) === '✓' ? ' persist' : '',
  ];
  const script = '<script type="module" src="agent-ui-elements.lazy.js"></script>';
  return { text: lines.tags(`${script}\n<${tag}${attributes.join('')}></${tag}>`) };
}
