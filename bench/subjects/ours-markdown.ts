import { loadBuiltFile } from '../page/chat.ts';
import type { Mount } from '../types.ts';

export const mount: Mount = async (container, { steps }) => {
  await loadBuiltFile();
  if (!customElements.get('agent-markdown')) throw new Error('The built file does not define <agent-markdown>.');
  const element = document.createElement('agent-markdown');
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
