// The part of `agent-ui-elements/extend` that views of Markdown and artifacts are built with.
export { refusalOfFile } from '../core/files/attachments.js';
export { baseMediaType, guessMediaType, isBinaryArtifact } from '../core/files/media-types.js';
export { markdown } from '../markdown/markdown.js';
export { markdownText } from '../markdown/shown-text.js';
export { download } from '../security/download.js';
export { svgImageUrl } from '../security/svg-image.js';
export { trustedHtml, trustedScriptUrl } from '../security/trusted-html.js';
export { ask, fireEvent } from '../ui/element/events.js';
export { svgFigure, preparedView, type ShownArtifact } from '../ui/renderers/artifact-views.js';
export type { ShownFence } from '../ui/renderers/fence-views.js';
export { LoadRequest } from '../ui/renderers/load-request.js';
export { type Look, lookProbe } from '../ui/renderers/look.js';
export { pictureView } from '../ui/renderers/picture-view.js';
export { copyButton } from '../ui/views/copy-button.js';
