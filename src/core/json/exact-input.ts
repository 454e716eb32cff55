import { DEFAULT_LIMITS } from '../limits.js';
import { agreeingText } from '../reducers/tool-input.js';
import type { ToolPart } from '../transcript.js';
import { parseExact } from './exact-json.js';
import type { Json } from './json.js';

/** The input as its tool gets it: a server has the numbers as they were written, and the page has them parsed. */
export function exactInput(call: ToolPart): Json | undefined {
  const { input, inPage, approval } = call;
  // A host's own call has not been through the store's check.
  const inputText = approval && input !== undefined ? agreeingText(call, DEFAULT_LIMITS.jsonDepth) : call.inputText;
  try {
    return inputText === undefined || inPage || approval?.local ? input : (parseExact(inputText) ?? input);
  } catch {
    return inputText;
  }
}
