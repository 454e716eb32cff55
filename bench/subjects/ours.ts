import type { Mount } from '../types.ts';

export const mount: Mount = async (container, { steps }) => {
  // The built file is served as it is, not bundled again.
  await import(new URL('dist/agent-ui-elements.js', location.href).href);
  if (!customElements.get('agent-markdown')) throw new Error('The built file does not define <agent-markdown>.');
  const element = document.createElement('agent-markdown') as HTMLElement & { text: string; streaming: boolean };
  container.append(element);
  return {
    push(_chunk, textSoFar) {
      element.streaming = steps.length > 1;
      element.text = textSoFar;
    },
    end() {
      element.streaming = false;
    },
  };
};
