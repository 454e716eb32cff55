// Moves what is in the page's section into an open Radix dialog.
import { Content, Root, Title } from '@radix-ui/react-dialog';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';

const section = globalThis.document.querySelector('section');
const children = [...section.children];
const content = createElement(
  Content,
  { 'aria-describedby': undefined },
  createElement(Title, null, 'Help'),
  createElement('div', { ref: (box) => box?.append(...children) }),
);
createRoot(section).render(createElement(Root, { defaultOpen: true }, content));
