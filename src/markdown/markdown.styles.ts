import type { CSSResultGroup } from 'lit';
import { codeStyles } from './styles/code.styles.js';
import { tableStyles } from './styles/table.styles.js';
import { textStyles } from './styles/text.styles.js';

export const markdownStyles: CSSResultGroup = [textStyles, codeStyles, tableStyles];
