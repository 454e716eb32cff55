import { html, nothing } from 'lit';
import type { ToolPart } from '../../toolkit/core.js';
import {
  chipStyles,
  textCutOf,
  cutText,
  exactOutput,
  inputStyles,
  longTextStyles,
  type PartContext,
  type Services,
  valueBlock,
} from '../../toolkit/messages.js';
import { styles } from './details.styles.js';
import { isMcpResult, mcpResult } from './mcp-result.js';
import { valueView } from './value-view.js';

export const detailStyles = [chipStyles, inputStyles, styles];

export function resultView(call: ToolPart, context: PartContext): unknown {
  if (isMcpResult(call.output)) return mcpResult(call.output, context);
  const output = exactOutput(call);
  return output === undefined ? nothing : valueView('result', output, context);
}

export default {
  call: {
    styles: detailStyles,
    render(call, context) {
      const options = { caption: call.name, isStreaming: call.status === 'streaming' };
      return html`${valueView('input', call.inputText ?? call.input ?? {}, context, options)}${resultView(call, context)}`;
    },
  },
  error: {
    styles: longTextStyles,
    render(error, context) {
      const [text, more] = cutText(error, textCutOf(context, 'error'));
      return html`<p dir="auto">${text}</p>${more}`;
    },
  },
  data: {
    styles: longTextStyles,
    render: ({ data }, context) => valueBlock(context.t('details'), data, textCutOf(context, 'data')),
  },
} satisfies Services['details'];
