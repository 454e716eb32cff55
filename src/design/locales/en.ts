import { ERROR_MESSAGES } from '../../core/errors.js';
import { markdownEn } from './markdown.js';

/** Every string of the interface. `{name}` stands for a parameter; a `One` form is the singular. */
export const en = {
  ...ERROR_MESSAGES,
  ...markdownEn,
  copy: 'Copy',
  copied: 'Copied',
  copyFailed: 'Could not copy',
  download: 'Download',
  image: 'Image',
  loadImage: 'Load image',
  imageFailed: 'Could not load',
};

export type Strings = Record<keyof typeof en, string>;
