import DOMPurify from 'dompurify';
import { marked } from 'marked';
import type { Mount } from '../types.ts';

export const mount: Mount = (container) => ({
  push(_chunk, textSoFar) {
    container.innerHTML = DOMPurify.sanitize(marked.parse(textSoFar, { async: false }));
  },
  end() {},
});
