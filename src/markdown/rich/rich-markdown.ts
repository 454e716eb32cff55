import { render } from 'lit';
import { viewStateOf } from '../../session/view-state.js';
import { guardedImage } from '../../ui/views/image.js';
import type { RichMarkdown } from '../view/rich.js';
import { attachCodeTools } from './code-tools.js';
import { fadeIn } from './fade.js';
import { drawFootnote } from './footnote-marker.js';
import { drawMath } from './math-widget.js';
import { styles } from './rich.styles.js';

const drawImage: RichMarkdown['drawImage'] = (holder, { text, attributes }, surface) => {
  holder.removeAttribute('class');
  holder.replaceChildren();
  surface.keepCurrent(holder, () => {
    const { t, imageHosts, store, host } = surface.context;
    const { loadedImages } = viewStateOf(store ?? host);
    render(guardedImage(attributes?.src ?? '', text, { t, imageHosts, loadedImages }, attributes?.title), holder);
  });
};

export default { styles, attachCodeTools, drawImage, drawMath, drawFootnote, fadeIn } satisfies RichMarkdown;
