// Conversations in the shapes that ChatGPT and Claude export.
export const SECONDS = 1_700_000_000.25;

export const text = (...parts) => ({ content_type: 'text', parts });

/** Each row is `[id, parent, role, content, further fields]`. A content that is a string is plain text. */
export function chatGpt(id, rows, fields = {}) {
  const mapping = { root: { id: 'root', message: null, parent: null, children: [] } };
  rows.forEach(([key, parent, author, content, further], index) => {
    const [role, name = null] = author.split(':');
    const message = {
      id: key,
      author: { role, name, metadata: {} },
      create_time: SECONDS + index,
      content: typeof content === 'string' ? text(content) : content,
      recipient: 'all',
      metadata: {},
      ...further,
    };
    mapping[key] = { id: key, message, parent, children: [] };
  });
  for (const [key, parent] of rows) mapping[parent]?.children.push(key);
  const times = { create_time: SECONDS, update_time: SECONDS + 3600 };
  return { title: `Chat ${id}`, ...times, mapping, current_node: rows.at(-1)?.[0], conversation_id: id, ...fields };
}

export const simpleChat = (id, answer = 'Fine') =>
  chatGpt(id, [
    ['q', 'root', 'user', 'Hello'],
    ['a', 'q', 'assistant', answer],
  ]);

export const NO_PARENT = '00000000-0000-4000-8000-000000000000';

/** Each row is `[uuid, parent, sender, blocks, further fields]`. Blocks that are a string are one of text. */
export const claude = (uuid, rows, fields = {}) => ({
  uuid,
  name: `Talk ${uuid}`,
  created_at: '2024-05-01T10:00:00.000000Z',
  updated_at: '2024-05-02T10:00:00.500000+00:00',
  chat_messages: rows.map(([id, parent, sender, content, further], index) => ({
    uuid: id,
    parent_message_uuid: parent,
    sender,
    text: typeof content === 'string' ? content : '',
    content: typeof content === 'string' ? [{ type: 'text', text: content }] : content,
    created_at: new Date(Date.UTC(2024, 4, 1, 10, index)).toISOString(),
    attachments: [],
    files: [],
    ...further,
  })),
  ...fields,
});

const code = (source) => ({ content_type: 'code', language: 'unknown', text: source });
const picture = { content_type: 'image_asset_pointer', asset_pointer: 'file-service://file-1' };
const CITED = '\ue200cite\ue202turn0search0\ue201';

export const richChatGpt = chatGpt('rich', [
  ['s', 'root', 'system', '', { create_time: null, metadata: { is_visually_hidden_from_conversation: true } }],
  ['c', 's', 'user', { content_type: 'user_editable_context', user_profile: 'Private' }],
  [
    'q',
    'c',
    'user',
    { content_type: 'multimodal_text', parts: [picture, 'How tall?', { content_type: 'hologram' }] },
    { metadata: { attachments: [{ id: 'file-1', name: 'tower.png', mime_type: 'image/png' }] } },
  ],
  ['t', 'q', 'assistant', { content_type: 'thoughts', thoughts: [{ summary: 'Plan', content: 'Measure it.' }] }],
  ['r', 't', 'assistant', { content_type: 'reasoning_recap', content: 'Thought for 2 seconds' }],
  ['p', 'r', 'assistant', code('300 + 30'), { recipient: 'python' }],
  ['o', 'p', 'tool:python', { content_type: 'execution_output', text: '330' }],
  ['w', 'o', 'assistant', code('{"q": "tower"}'), { recipient: 'web.run' }],
  [
    'a',
    'w',
    'assistant',
    `\ue203In \ue200entity\ue202["city","Paris",0]\ue201 it is 330 m.\ue204 ${CITED}【3†source】`,
    {
      metadata: {
        content_references: [
          { matched_text: ' ', alt: '' },
          {
            matched_text: CITED,
            alt: '([Guide](https://example.com/a))',
            items: [{ title: 'Guide', url: 'https://example.com/a' }],
          },
        ],
      },
    },
  ],
]);

export const richClaude = claude('rich', [
  [
    'q',
    NO_PARENT,
    'human',
    'Sum it up',
    {
      attachments: [{ file_name: 'notes.pdf', extracted_content: '季度 notes' }],
      files: [{ file_name: 'notes.pdf' }, { file_name: 'photo.jpg' }],
    },
  ],
  [
    'a',
    'q',
    'assistant',
    [
      { type: 'thinking', thinking: 'Look it up.' },
      { type: 'tool_use', id: null, name: 'Drive:search', input: { q: 'notes' } },
      { type: 'tool_result', name: 'Drive:search', content: [{ type: 'text', text: 'No access' }], is_error: true },
      { type: 'text', text: 'Short.', citations: [{ details: { url: 'https://example.com/b' } }] },
      { type: 'tool_use', name: 'repl', input: ['cut off'], approval_options: ['once'] },
    ],
    { text: 'Look it up. Short.' },
  ],
]);
