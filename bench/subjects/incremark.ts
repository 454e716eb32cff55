import { Incremark, useIncremark } from '@incremark/react';
import { createElement, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { Mount } from '../types.ts';

export const mount: Mount = (container) => {
  let incremark: ReturnType<typeof useIncremark>;
  // The hook takes chunks directly. IncremarkContent would draw twice for each.
  function Answer(): ReactNode {
    incremark = useIncremark({ gfm: true });
    return createElement(Incremark, { incremark });
  }
  flushSync(() => createRoot(container).render(createElement(Answer)));
  return {
    push: (chunk) => void flushSync(() => incremark.append(chunk)),
    end: () => void flushSync(() => incremark.finalize()),
  };
};
