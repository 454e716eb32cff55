const SECRET = '(?:key|token|secret|password|passwd|authorization|auth|cookie|credentials?|signature|sig|jwt)';
const USER_INFO = /(?<=:\\?\/\\?\/)[^\s/?#"\\]{1,2000}@/g;
const SECRET_PARAMETER = new RegExp(`(?<=[?&#])([\\w.-]{0,40}${SECRET}=)[^\\s&#"'\\\\)]+`, 'gi');
const SECRET_FIELD = new RegExp(`${SECRET}$|^headers$`, 'i');

/** Text, maybe JSON, without the credentials in its URLs. */
export function redactUrls(text: string): string {
  return text.replace(USER_INFO, '').replace(SECRET_PARAMETER, '$1…');
}

/** A request as text. Any value in the agent's own query may be a key, and so may a field that the host added. */
export function describeRequest(src: string | undefined, body: object): string {
  const fields = JSON.stringify(body, (name, value: unknown) => (SECRET_FIELD.test(name) ? '…' : value));
  return `${src?.replace(/=[^&]*/g, '=…') ?? ''}\n${fields}`.trim();
}
