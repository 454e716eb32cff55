import { css } from 'lit';

export const themeStyles = css`
  :host([theme='light' i]) {
    color-scheme: light !important;
  }
  :host([theme='dark' i]) {
    color-scheme: dark !important;
  }
  :host([theme='auto' i]) {
    color-scheme: light dark !important;
  }
`;
