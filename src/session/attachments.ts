import { adaptFile, refusalBeforeReading } from '../core/files/adapt-file.js';
import { type Attachment, isStored, refusalOfFile, storeFile, type Upload } from '../core/files/attachments.js';
import { Failure } from '../core/errors.js';
import { fileError } from '../core/files/errors.js';
import type { Limits } from '../core/limits.js';
import { fileNameFor } from '../core/files/file-names.js';
import { mediaTypeOfFile } from '../core/files/file-type.js';
import type { AnyProtocol } from '../protocols/protocol.js';
import { base64Of } from '../protocols/shared/files.js';

declare module '../core/registry/registry.js' {
  interface Services {
    attachments: { checkCarried: typeof checkCarried; prepareFiles: typeof prepareFiles };
  }
}

export interface FileOptions {
  accept?: string;
  upload?: Upload;
}

/** Throws if the agent would never get the file, whatever `accept` says. An agent function has no protocol. */
export function checkCarried(file: Attachment, protocol: AnyProtocol | undefined): void {
  const { name = 'file', url, wire } = file;
  if (!protocol || wire) return;
  if (!url || /^blob:/i.test(url))
    throw new Failure(fileError('file_failed', { name, detail: 'It has no address that a server can read.' }));
  if (protocol.carries?.(file) === false)
    throw new Failure(fileError('file_type', { name, accept: protocol.fileTypes ?? '' }));
}

/** Puts a file that code gave by its URL through the checks that a `File` gets. Throws a `Failure`. */
function checkGiven(file: Attachment, accept: string, maxSize: number, protocol?: AnyProtocol): Attachment {
  // It passed them as a `File`, perhaps under a composer's own `accept`, and `upload` may have converted it since.
  if (isStored(file)) return file;
  const type = file.mediaType || /^data:([^;,]*)/i.exec(file.url)?.[1] || '';
  const name = file.name || fileNameFor('file', type);
  const data = base64Of(file);
  const size =
    data === undefined ? 1 : Math.floor(((data.length - data.slice(-2).replace(/[^=]/g, '').length) * 3) / 4);
  const refusal = refusalOfFile({ name, type, size }, accept, maxSize);
  if (refusal) throw refusal;
  // Where the type chooses the encoding, it must be the one that was checked.
  return { ...file, mediaType: (!protocol?.fileTypes && type) || mediaTypeOfFile({ name, type }) };
}

/**
 * Checks the files of a message, and uploads or reads each `File`. It gives a promise only if there is one, and that
 * gives nothing if the signal aborts. Throws, or rejects with, a `Failure`.
 */
export function prepareFiles(
  files: readonly (Attachment | File)[],
  { accept, upload }: FileOptions,
  protocol: AnyProtocol | undefined,
  limits: Limits,
  signal: AbortSignal,
): Attachment[] | Promise<Attachment[] | undefined> {
  const fileTypes = protocol?.fileTypes ?? '';
  // An upload may convert a `File` to a type that the protocol takes.
  const rules = { ...limits, accept: accept || (upload ? '' : fileTypes) };
  const checked = files.map((file) => {
    if (!(file instanceof Blob)) return checkGiven(file, accept || fileTypes, limits.attachmentSize, protocol);
    // A bare Blob has no name.
    const named = file.name ? file : new File([file], 'file', { type: file.type });
    const refusal = refusalBeforeReading(named, rules);
    if (refusal) throw refusal;
    return named;
  });
  const checkAll = (stored: Attachment[]): Attachment[] => {
    for (const file of stored) checkCarried(file, protocol);
    return stored;
  };
  if (!checked.some((file) => file instanceof Blob)) return checkAll(checked as Attachment[]);

  const uploads = new AbortController();
  const context = { signal: uploads.signal, progress: () => undefined };
  return new Promise((resolve, reject) => {
    // An upload may ignore its signal, so this does not wait for it.
    const cancel = (): void => resolve(void uploads.abort());
    signal.addEventListener('abort', cancel);
    // Nothing is uploaded unless every file passes.
    Promise.all(checked.map((file) => (file instanceof Blob ? adaptFile(file, rules) : file)))
      .then((adapted) =>
        Promise.all(adapted.map((file) => (file instanceof Blob ? storeFile(file, upload, context) : file))),
      )
      .then(checkAll)
      .then(resolve, (thrown) => {
        uploads.abort();
        reject(thrown);
      })
      .finally(() => signal.removeEventListener('abort', cancel));
  });
}
