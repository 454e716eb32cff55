import type { Json } from './json.js';

const native = JSON as { rawJSON?(text: string): Json; isRawJSON?(value: unknown): boolean };

/** Numbers that might be written differently once parsed: long ones, `1.0`, `1e3` and `-0`. */
const FRAGILE = /\d{16}|\.\d*0(?!\d)|\de|-0/i;

/**
 * Parses JSON so that `JSON.stringify` writes each number as it stood. Such a number is an opaque object, so the
 * result is for showing and writing only. Throws as `JSON.parse` does.
 */
export function parseExact(text: string): Json {
  const keep = (_key: string, value: Json, { source = '' } = {}): Json | undefined =>
    typeof value === 'number' && source !== String(value) ? native.rawJSON?.(source) : value;
  return JSON.parse(text, native.rawJSON && FRAGILE.test(text) ? keep : undefined) as Json;
}

/** Whether a value is a number that `parseExact` kept as it was written. */
export const isExactNumber = (value: unknown): boolean => Boolean(native.isRawJSON?.(value));

/** Whether this runtime would round a long integer in this JSON, even with `parseExact`. */
export const wouldRound = (text = ''): boolean => !native.rawJSON && /[:,[]\s*-?\d{16}/.test(text);
