import { Failure } from '../errors.js';
import { load } from '../registry/loadable.js';
import { type FileRules, isAccepted, refusalOfFile } from './attachments.js';
import { fileError } from './errors.js';
import { mediaTypeOfFile } from './file-type.js';
import { isTextType } from './media-types.js';

/** The control characters that text does not have. Tabs, line ends and a terminal's colours are not among them. */
// eslint-disable-next-line no-control-regex
const BINARY = /[\0-\x06\x0e-\x19]/;
/** A picture of fewer bytes is not worth loading the code that scales. */
const SMALL_PICTURE = 2 ** 14;

const legacyText = (): Promise<typeof import('./legacy-text.js')> => import('./legacy-text.js');
const scaling = (): Promise<typeof import('./scale-picture.js')> => import('./scale-picture.js');

const hasNoType = (file: File): boolean => mediaTypeOfFile(file) === 'application/octet-stream';

/** A GIF may move, and an SVG has no pixels. */
const isScalable = (file: File, { imageSize }: FileRules): boolean =>
  imageSize < Infinity && file.size > SMALL_PICTURE && /^image\/(?!gif|svg)/.test(mediaTypeOfFile(file));

/** Why a file may not be attached, whatever `adaptFile` could make of it. Nothing of it is read. */
export function refusalBeforeReading(file: File, rules: FileRules): Failure | undefined {
  const { name, size } = file;
  const type = hasNoType(file) && !isAccepted(file, rules.accept) ? 'text/plain' : file.type;
  return refusalOfFile({ name, type, size }, rules.accept, isScalable(file, rules) ? Infinity : rules.attachmentSize);
}

function readUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Text as UTF-8, which is all that providers read. It gives nothing for a file that holds no text. */
async function asText(file: File): Promise<File | undefined> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isUnknown = hasNoType(file);
  const fileOf = (text: string | undefined, content: BlobPart | undefined = text): File | undefined =>
    text === undefined || (isUnknown && BINARY.test(text))
      ? undefined
      : new File([content as BlobPart], file.name, { type: isUnknown ? 'text/plain' : file.type });
  const text = readUtf8(bytes);
  // UTF-16 without a byte order mark may read as UTF-8 with zeros in it.
  if (text !== undefined && !text.includes('\0')) return fileOf(text, file);
  // This spares a binary file the download of the detector. A byte order mark starts with FE or FF.
  if (isUnknown && text === undefined && bytes.includes(0) && (bytes[0] as number) < 0xfe) return undefined;
  return load(legacyText)
    .then(({ decodeLegacyText }) => fileOf(decodeLegacyText(bytes)))
    .catch(() => undefined);
}

/** Gives a user's file in the form that a model reads. Rejects with a `Failure` if that does not meet the rules. */
export async function adaptFile(file: File, rules: FileRules): Promise<File> {
  const isText = isTextType(mediaTypeOfFile(file));
  const adapting = isScalable(file, rules)
    ? load(scaling).then(({ scalePicture }) => scalePicture(file, rules))
    : isText || hasNoType(file)
      ? asText(file)
      : undefined;
  // A picture that cannot be scaled goes as it is. A file that cannot be read fails when it is stored.
  const adapted = await adapting?.catch(() => file);
  if (isText && !adapted) throw new Failure(fileError('file_encoding', { name: file.name }));
  const refusal = refusalOfFile(adapted ?? file, rules.accept, rules.attachmentSize);
  if (refusal) throw refusal;
  return adapted ?? file;
}
