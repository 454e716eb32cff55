// Makes the preview of a large page or drawing in short tasks, with the same checks as `inertPreview`.
import { css } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { costInSteps, isTooDeep } from '../../../security/drawing-cost.js';
import { CHARACTERS_PER_SHAPE, IMAGE_COST, MAX_COST } from '../../../security/drawing-limits.js';
import { inertDocument } from '../../../security/inert-frame.js';
import { svgImageUrl } from '../../../security/svg-image.js';
import { svgIn } from '../../../security/svg-source.js';
import { adoptStyles } from '../../../ui/styles/adopt-styles.js';
import { unfenced } from '../../../core/files/fences.js';
import { type InertPreview, needsParser } from '../inert-preview.js';
import type { ViewerModel } from '../model.js';
import { type Pace, paceUntil } from './pace.js';
import { slicedMarkup } from './sliced-markup.js';
import { layersOf } from './svg-layers.js';

const styles = css`
  .layers {
    position: relative;
    display: flex;
    flex-direction: column;
    overflow: clip;
  }
  .layers > img {
    inline-size: 100%;
    min-block-size: 0;
    object-fit: scale-down;
  }
  .layers > img + img {
    position: absolute;
    block-size: 100%;
  }
`;

async function costOf(pace: Pace, ...drawing: Parameters<typeof costInSteps>): Promise<number> {
  await pace(true);
  const steps = costInSteps(...drawing);
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    await pace();
  }
}

/** Each layer is counted as the browser will read it, and together they have the limit of one drawing. */
async function pictureOf({ artifact: { content }, title }: ViewerModel, pace: Pace): Promise<unknown> {
  let room = MAX_COST + content.length / CHARACTERS_PER_SHAPE;
  const urls: string[] = [];
  for (const layer of layersOf(unfenced(content))) {
    await pace();
    const url = svgImageUrl(layer);
    room -= (await costOf(pace, svgIn(url))) - (urls.length && IMAGE_COST);
    if (room < 0) return undefined;
    urls.push(url);
  }
  const images: HTMLImageElement[] = [];
  for (const src of urls) {
    await pace(true);
    const image = Object.assign(new Image(), { alt: images.length ? '' : title, src });
    await new Promise((resolve) => (image.onload = image.onerror = resolve));
    images.push(image);
  }
  const stack = Object.assign(document.createElement('div'), { className: 'drawing layers' });
  // The first paint of a layer is costly too, so each frame gets one.
  const addNext = (): void => {
    stack.append(...images.splice(0, 1));
    if (images.length) requestAnimationFrame(addNext);
  };
  addNext();
  return stack;
}

async function prepare(model: ViewerModel, pace: Pace): Promise<InertPreview> {
  const { artifact, kind, context } = model;
  await pace(true);
  if (needsParser(model) && isTooDeep(artifact.content)) return {};
  await pace();
  const inert = needsParser(model) ? await slicedMarkup(artifact.content, context, pace) : undefined;
  const blockedImages = inert?.blockedImages;
  if (!inert || !(kind === 'html' || inert.remoteImages.length))
    return { blockedImages, picture: await pictureOf(model, pace) };
  const frame = inertDocument(inert);
  return (await costOf(pace, frame.page, 'text/html')) < Infinity ? { blockedImages, frame } : {};
}

class LargePreview extends AsyncDirective {
  #work?: AbortController;
  /** Starts the work, for as long as it has not been done. */
  #start?: () => void;

  render(model: ViewerModel, draw: (preview: InertPreview) => unknown, placeholder: unknown): unknown {
    adoptStyles(model.context.host, styles);
    this.#start = async () => {
      this.#work?.abort();
      const { signal } = (this.#work = new AbortController());
      // What cannot be checked is not shown.
      const preview = await prepare(model, paceUntil(signal)).catch(() => ({}));
      if (signal.aborted) return;
      this.#start = undefined;
      this.setValue(draw(preview));
    };
    this.#start();
    return placeholder;
  }

  protected override disconnected(): void {
    this.#work?.abort();
  }

  protected override reconnected(): void {
    this.#start?.();
  }
}

const largePreview = { render: directive(LargePreview) };

export default largePreview;

declare module '../../../core/registry/registry.js' {
  interface Services {
    largePreview: typeof largePreview;
  }
}
