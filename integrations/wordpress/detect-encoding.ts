// Stands in for `src/core/files/detect-encoding.ts`, whose library is too large for the plugin's zip.
import { analyse } from 'chardet';

/** This library misreads many short files. Below this confidence, the visitor is asked for UTF-8 instead. */
const MIN_CONFIDENCE = 60;

export function detectEncoding(bytes: Uint8Array): string | undefined {
  const [best] = analyse(bytes);
  return best && best.confidence >= MIN_CONFIDENCE ? best.name : undefined;
}
