import { createElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { Streamdown } from 'streamdown';
import type { Mount } from '../types.ts';

export const mount: Mount = (container) => {
  const root = createRoot(container);
  let text = '';
  const draw = (isAnimating: boolean): void =>
    flushSync(() => root.render(createElement(Streamdown, { isAnimating }, text)));
  draw(true);
  return {
    push(_chunk, textSoFar) {
      text = textSoFar;
      draw(true);
    },
    end: () => draw(false),
  };
};
