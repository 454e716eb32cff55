import { asRecord, asRecords, asString, type Json, type JsonObject } from '../../../toolkit/core.js';

export const PATH_FIELDS = 'file_path filePath filepath path absolute_path target_file filename';

/** Reads an object field by field. What was not taken is left over, so that a view can show all of it. */
export class Fields {
  readonly rest: JsonObject;

  constructor(value: Json | undefined) {
    this.rest = { ...asRecord(value) };
  }

  /** Takes the first of these fields that `read` makes something of. */
  take<T>(names: string, read: (value: Json) => T | undefined): T | undefined {
    for (const name of names.split(' ')) {
      const given = this.rest[name];
      const value = given === undefined ? undefined : read(given);
      if (value === undefined) continue;
      Reflect.deleteProperty(this.rest, name);
      return value;
    }
    return undefined;
  }

  text(names: string): string | undefined {
    return this.take(names, asString);
  }

  integer(names: string): number | undefined {
    return this.take(names, (value) => (Number.isInteger(value) ? (value as number) : undefined));
  }
}

/** A result that is only text: a string, or blocks of text as MCP and Anthropic give them. */
export function textIn(output: Json | undefined): string | undefined {
  const content = asRecord(output).content ?? output;
  if (!Array.isArray(content)) return asString(content);
  const texts = asRecords(content).flatMap(({ type, text }) =>
    type === 'text' && typeof text === 'string' ? text : [],
  );
  return texts.length && texts.length === content.length ? texts.join('\n') : undefined;
}

/** Many tools report a failure as an ordinary result. */
export function reportsFailure(output: Json | undefined): boolean {
  const { isError, is_error: snakeCase, error, success, status } = asRecord(output);
  const says = /^\s*(<tool_use_error>|(error|failed)(:| [a-z])|apply_patch verification failed)/i;
  return (
    Boolean(isError || snakeCase || error) ||
    success === false ||
    status === 'failed' ||
    says.test(textIn(output) ?? '')
  );
}
