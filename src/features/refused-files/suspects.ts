import type { AgentError, Message, Part } from '../../toolkit/core.js';

/** A file that the user sent. */
interface SentFile {
  messageId: string;
  file: Part & { type: 'file' };
  /** No answer has come since, so the server has never taken it. */
  isNew: boolean;
}

const ABOUT_SIZE = /(request|payload|body|entity)\W.{0,20}too.(large|big)|request.exceeds.the.maximum/i;
/** Finds whole words, also in the names that providers give to a file's fields, but not in a tool's or a model's. */
const about = (words: string, chinese: string): RegExp =>
  new RegExp(
    `(?<![\\w-])((input|invalid|unsupported)_)?(${words})s?(_(url|data|id|format|type|size|too_large))?(?![\\w-])|${chinese}`,
    'i',
  );
const ABOUT_PICTURES = about('image|picture|photo|vision', '图片|图像');
const ABOUT_FILES = about('file|attachment|document|pdf|audio|(media|mime).?type|mime|base64', '文件|附件');
/** Signing in, paying or waiting mends these, whatever their words. */
const OTHER_CAUSES = [401, 402, 403, 429];

export const isAboutSize = ({ httpStatus, message }: AgentError): boolean =>
  httpStatus === 413 || ABOUT_SIZE.test(message);

function sentFilesIn(messages: readonly Message[]): SentFile[] {
  const answered = messages.findLastIndex(({ role, parts }) => role === 'assistant' && parts.length > 0);
  return messages.flatMap(({ id, role, parts }, index) =>
    parts.flatMap((file) =>
      role === 'user' && file.type === 'file' ? { messageId: id, file, isNew: index > answered } : [],
    ),
  );
}

/** Those that pass the test, or all if none does. */
function narrow(files: SentFile[], test: (sent: SentFile) => unknown): SentFile[] {
  const passed = files.filter(test);
  return passed.length ? passed : files;
}

/** The files that a failure is most likely about. If the run fails again without them, the next likeliest follow. */
export function suspectsOf(error: AgentError, messages: readonly Message[]): SentFile[] {
  const { httpStatus = 0, params, message } = error;
  const all = sentFilesIn(messages);
  if (isAboutSize(error)) {
    const largest = all.reduce((most, { file }) => Math.max(most, file.url.length), 0);
    const heavy = all.filter(({ file }) => file.url.length * 3 >= largest);
    return narrow(heavy, ({ isNew }) => isNew);
  }
  // An error with parameters is in the library's words, and not the server's.
  const words = params || OTHER_CAUSES.includes(httpStatus) ? '' : message;
  // A server may relay its provider's refusal in any form, but then only a file that it has never taken is suspect.
  const files = [400, 415, 422].includes(httpStatus) ? all : all.filter(({ isNew }) => isNew);
  const named = files.filter(({ file }) => file.name?.includes('.') && words.includes(file.name));
  if (named.length) return named;
  const isAboutPictures = ABOUT_PICTURES.test(words);
  if (httpStatus !== 415 && !isAboutPictures && !ABOUT_FILES.test(words)) return [];
  const ofKind = files.filter(({ file }) =>
    isAboutPictures ? file.mediaType.startsWith('image/') : /pdf/i.test(words) && file.mediaType.endsWith('pdf'),
  );
  // A file that was answered is suspect only by its name or its kind, as when another model takes no pictures.
  return ofKind.length ? narrow(ofKind, ({ isNew }) => isNew) : files.filter(({ isNew }) => isNew);
}
