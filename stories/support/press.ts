import { waitFor } from 'storybook/test';

function find(root: ParentNode, selector: string): HTMLElement | undefined {
  const inside = [...root.querySelectorAll('*')].map(({ shadowRoot }) => shadowRoot && find(shadowRoot, selector));
  return root.querySelector<HTMLElement>(selector) ?? inside.find(Boolean) ?? undefined;
}

/** A `play` function that presses a button, for a state that only a user can bring about. Docs pages do not run it. */
export function press(selector: string): (context: { canvasElement: HTMLElement }) => Promise<void> {
  return ({ canvasElement }) =>
    waitFor(
      () => {
        const button = find(canvasElement, selector);
        if (!button) throw new Error(`Nothing matches ${selector}.`);
        button.click();
      },
      { timeout: 30_000 },
    );
}
