import { fileNameFor } from '../../core/files/file-names.js';
import { isFileName, mediaTypeOf } from '../../features/artifacts/artifact-kinds.js';
import { extensionFor } from '../../markdown/rich/extensions.js';
import type { ViewerModel } from './model.js';
import { languageOf } from './source.js';

/** Code and text whose title is no file's name get the extension of their language. */
export function downloadNameOf({ artifact, title, kind }: Pick<ViewerModel, 'artifact' | 'title' | 'kind'>): string {
  const extension = `.${extensionFor(languageOf(artifact).trim().toLowerCase())}`;
  const lacksIt = (kind === 'code' || kind === 'text') && !isFileName(title) && !title.endsWith(extension);
  return fileNameFor(lacksIt ? title + extension : title, mediaTypeOf(artifact), artifact.language);
}
