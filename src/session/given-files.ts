import { type Attachment, isStored, refusalOfFile } from '../core/files/attachments.js';
import { Failure, ownError } from '../core/errors.js';
import { fileNameFor } from '../core/files/file-names.js';
import { mediaTypeOfFile } from '../core/files/file-type.js';
import type { AnyProtocol } from '../protocols/protocol.js';
import { base64Of } from '../protocols/shared/files.js';

/** Throws if the agent would never get the file, whatever `accept` says. An agent function has no protocol. */
export function checkCarried(file: Attachment, protocol: AnyProtocol | undefined): void {
  const { name = 'file', url, wire } = file;
  if (!protocol || wire) return;
  if (!url || /^blob:/i.test(url))
    throw new Failure(ownError('file_failed', { name, detail: 'It has no URL that a server can read.' }));
  if (protocol.carries?.(file) === false)
    throw new Failure(ownError('file_type', { name, accept: protocol.fileTypes ?? '' }));
}

/** Puts a file that code gave by its URL through the checks that a `File` gets. Throws a `Failure`. */
export function checkGiven(file: Attachment, accept: string, maxSize: number, protocol?: AnyProtocol): Attachment {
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
