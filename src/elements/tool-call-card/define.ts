import { define } from '../../ui/element/define.js';
import { ToolCallCard } from './tool-call-card.js';

define('tool-call-card', ToolCallCard);

export { ToolCallCard };

declare global {
  interface HTMLElementTagNameMap {
    'tool-call-card': ToolCallCard;
  }
}
