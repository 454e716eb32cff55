import { default_renderer, parser, parser_end, parser_write } from 'streaming-markdown';
import type { Mount } from '../types.ts';

export const mount: Mount = (container) => {
  const state = parser(default_renderer(container));
  return { push: (chunk) => parser_write(state, chunk), end: () => parser_end(state) };
};
