import { css } from 'lit';

export const styles = css`
  :host { display: grid; grid-template: 100% / 340px minmax(0, 1fr); --_host-font: var(--_ui); }
  form { padding: 16px; overflow: auto; background: var(--_surface); }
  slot { display: grid; grid-template: 100% / 100%; }
  .field { display: flex; flex-wrap: wrap; gap: 4px 8px; align-items: center; margin-block-end: 8px; }
  .field > :first-child { flex: 1; }
  .field > small { inline-size: 100%; color: var(--_text-muted); }
  [aria-invalid='true'] + small { color: var(--_danger); }
  input, select, textarea {
    inline-size: 168px;
    min-block-size: 32px;
    padding: 4px 8px;
    border: 1px solid var(--_border-strong);
    border-radius: 6px;
    font: inherit;
    color: inherit;
    background: var(--_raised);
  }
  ::placeholder { color: var(--_text-muted); }
  .swatch { display: flex; gap: 6px; align-items: center; justify-content: end; inline-size: 80px; color: var(--_text-muted); }
  [type='color'] { inline-size: 40px; padding: 2px 4px; }
  textarea { inline-size: 100%; margin-block: 8px; font: var(--_code); resize: vertical; }
  [role='status'] { margin-inline-start: 8px; color: var(--_text-muted); }
  summary { margin-block: 8px; padding-block: 8px; font-weight: 500; cursor: pointer; }
  @media (width < 760px) {
    :host { grid-template: minmax(0, 2fr) minmax(0, 3fr) / 100%; }
  }
`;
