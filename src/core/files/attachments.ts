import { describeThrown, Failure, type Params } from '../errors.js';
import { type FILE_ERRORS, fileError } from './errors.js';
import { mediaTypeOfFile } from './file-type.js';
import { baseMediaType } from './media-types.js';
import type { Limits } from '../limits.js';
import type { FilePart } from '../transcript.js';

/** A file as a message holds it. */
export type Attachment = Omit<FilePart, 'type'>;

/** Stores a file and gives its address. `progress` takes a share from 0 to 1, or bytes sent and their total. */
export type Upload = (
  file: File,
  context: { signal: AbortSignal; progress: (done: number, total?: number) => void },
) => Promise<{ url: string; mediaType?: string; name?: string } | string>;

/** What a file has to meet. */
export interface FileRules extends Pick<Limits, 'attachmentSize' | 'imageSize'> {
  accept: string;
}

type FileFacts = Pick<File, 'name' | 'type' | 'size'>;

const storedFiles = new WeakSet<Attachment>();

/** Whether `storeFile` made it. */
export const isStored = (file: Attachment): boolean => storedFiles.has(file);

const failure = (code: keyof typeof FILE_ERRORS, { name }: FileFacts, params?: Params): Failure =>
  new Failure(fileError(code, { name, ...params }));

/** As a file input reads `accept`, but spaces, semicolons and bars separate too, and a dot may be left out. */
export function isAccepted(file: FileFacts, accept: string): boolean {
  const types = [mediaTypeOfFile(file), baseMediaType(file.type)];
  const fits = (entry: string): boolean =>
    /\/|^\*$/.test(entry)
      ? types.some((type) => (entry.endsWith('*') ? type.startsWith(entry.replace(/\*.*/, '')) : type === entry))
      : file.name.toLowerCase().endsWith(entry.replace(/^\*?\.?/, '.'));
  const entries = accept.toLowerCase().match(/[^\s,;|，]+/g);
  return !entries || entries.some(fits);
}

function sizeParams(bytes: number): Params {
  const [unit, size] = bytes < 1000 ? ['B', bytes] : bytes < 1e6 ? ['KB', bytes / 1024] : ['MB', bytes / 2 ** 20];
  // A host's own string may name `megabytes`.
  return { size: +size.toFixed(1), unit, megabytes: +(bytes / 2 ** 20).toPrecision(4) };
}

/** Why a file may not be attached, if it may not. Nothing of it is read. */
export function refusalOfFile(file: FileFacts, accept: string, maxSize: number): Failure | undefined {
  if (!isAccepted(file, accept ?? '')) return failure('file_type', file, { accept });
  if (file.size > maxSize) return failure('file_too_large', file, sizeParams(maxSize));
  return file.size ? undefined : failure('file_empty', file);
}

const toDataUrl: Upload = (file, { signal, progress }) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    signal.addEventListener('abort', () => reader.abort());
    reader.onprogress = ({ loaded, total }) => progress(loaded, total);
    reader.onloadend = () => (reader.result ? resolve(reader.result as string) : reject(reader.error));
    reader.readAsDataURL(file);
  });

/** Gives a file an address: the host's, or else a `data:` URL. Rejects with a `Failure`. */
export async function storeFile(
  file: File,
  upload: Upload | undefined,
  context: Parameters<Upload>[1],
): Promise<Attachment> {
  const { name } = file;
  const mediaType = mediaTypeOfFile(file);
  try {
    // It may have been removed while it was being adapted.
    context.signal.throwIfAborted();
    const typed = mediaType === file.type ? file : new File([file], name, { type: mediaType });
    const result = await (upload ?? toDataUrl)(typed, context);
    const stored = typeof result === 'string' ? { url: result } : result;
    if (!stored?.url || typeof stored.url !== 'string') throw new Error('The server gave no address for it.');
    const attachment = { mediaType: stored.mediaType || mediaType, url: stored.url, name: stored.name || name };
    storedFiles.add(attachment);
    return attachment;
  } catch (thrown) {
    throw failure('file_failed', file, { detail: describeThrown(thrown) });
  }
}
