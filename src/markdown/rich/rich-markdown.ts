import { render } from 'lit';
import { guardedImage } from '../../ui/views/image.js';
import type { RichMarkdown } from '../view/rich.js';
import { attachCodeTools } from './code-tools.js';
import { fadeIn } from './fade.js';
import { drawMath } from './math-widget.js';

const drawImage: RichMarkdown['drawImage'] = (holder, { text, attributes }, surface) => {
  holder.removeAttribute('class');
  holder.replaceChildren();
  surface.keepCurrent(holder, () =>
    render(guardedImage(attributes?.src ?? '', text, surface.context, attributes?.title), holder),
  );
};

export default { attachCodeTools, drawImage, drawMath, fadeIn } satisfies RichMarkdown;
