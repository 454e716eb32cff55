// The part of `agent-ui-elements/extend` that every view is drawn with.
export { css, html, nothing } from 'lit';
export { StoreController } from '../ui/controllers/store-controller.js';
export { AgentElement } from '../ui/element/agent-element.js';
export { define } from '../ui/element/define.js';
export type { Command, Mention } from '../ui/element/composer-settings.js';
export type { Session } from '../ui/element/session-context.js';
export type { Panel, PanelPlace } from '../ui/renderers/panel.js';
export type { View, ViewContext } from '../ui/renderers/view.js';
export type { StringTables, Translation } from '../ui/strings/string-types.js';
export type { StringKey, Strings, Translate } from '../ui/strings/strings.js';
export { baseStyles } from '../ui/styles/base.styles.js';
export { drawIcon } from '../ui/views/draw-icon.js';
export { iconButton } from '../ui/views/icon-button.js';
export { icon } from '../ui/views/icons.js';
export { picker, pickerStyles } from '../ui/views/picker.js';
