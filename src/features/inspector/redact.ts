const SECRET = 'token|secret|password|passwd|pwd|authorization|cookie|credentials?|signature|jwt';
/** These also end ordinary words, as in `monkey` and `compass`. */
const SHORT_SECRET =
  '(?<!mon|don|tur|hoc|joc|lac|mic|whis|turn|hot)key|((?<![a-z])|api|app|access|auth|secret|private|session|user)(sig|o?auth|pass)';
/** The endings of secret names, with the flags to match them by. The second is for camel case. */
const NAMES = [
  [`(${SECRET}|${SHORT_SECRET})`, 'i'],
  ['[a-z](Key|Sig|Auth)', ''],
] as const;
const SECRET_FIELDS = [/^headers$/i, ...NAMES.map(([name, flags]) => new RegExp(`${name}$`, flags))];

// JSON may spell `/` as `\/` and `&` as `\u0026`, with more backslashes where it is nested.
const USER_INFO = /(?<=:\\*\/\\*\/)([^\s/?#"\\]|\\+u){1,2000}@/g;
/** A password whose `@` has not come, in a snapshot or in text that was cut off. A port or a container image's tag does not match. */
const CUT_PASSWORD =
  /(?<=(?<!docker|oci|\bat):\\*\/\\*\/[\w.%-]*:)(?!p?o?r?t?(\\*"|$))[\d!$%&*+=_~-]{0,64}[a-z…][^\s/?#"\\]*(?=\\*"|$)/gi;
const SECRET_VALUES = NAMES.map(
  ([name, flags]) =>
    new RegExp(
      String.raw`(?<=([?&#]|&amp;|u0026)[\w.[-]{0,40}${name}]?=)([^\s&#"'\\)]+|\\+(/|u(?!0026)))+`,
      `g${flags}`,
    ),
);

/** A noncharacter, which holds the place of what was removed. */
const GAP = '\uffff';

/** Text of the same length, so that it can be cut into the pieces that it came in. */
export function maskUrls(text: string): string {
  return [USER_INFO, CUT_PASSWORD, ...SECRET_VALUES].reduce(
    (rest, secret) => rest.replace(secret, ({ length }) => (secret === USER_INFO ? '' : '…').padEnd(length, GAP)),
    text,
  );
}

export const closeGaps = (masked: string): string => masked.replaceAll(GAP, '');

/** Text, maybe JSON, without the credentials in its URLs. */
export const redactUrls = (text: string): string => closeGaps(maskUrls(text));

/** A request as text. Any value in the agent's own query may be a key, and so may a field that the host added. */
export function describeRequest(src: string | undefined, body: object): string {
  const fields = JSON.stringify(body, (name, value: unknown) =>
    SECRET_FIELDS.some((secret) => secret.test(name)) ? '…' : value,
  );
  return `${src?.replace(/=[^&]*/g, '=…') ?? ''}\n${fields}`.trim();
}
