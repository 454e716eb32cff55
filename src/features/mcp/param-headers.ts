import type { Json } from '../../toolkit/core.js';

interface Schema {
  properties?: Record<string, Schema | undefined>;
  'x-mcp-header'?: unknown;
}

function encode(text: string): string {
  if (/^(?!=\?base64\?.*\?=$)[!-~]([\t -~]*[!-~])?$/.test(text)) return text;
  return `=?base64?${btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(''))}?=`;
}

/** The inputs that a 2026 server wants as headers too. It refuses a call without them, yet the SDK sends none from a page. */
export function paramHeaders(schema: unknown, value: Json | undefined): [name: string, value: string][] {
  const { properties, 'x-mcp-header': name } = (schema ?? {}) as Schema;
  if (value == null || Array.isArray(value)) return [];
  if (typeof value !== 'object') return typeof name === 'string' ? [[`Mcp-Param-${name}`, encode(String(value))]] : [];
  return Object.entries(value).flatMap(([key, item]) => paramHeaders(properties?.[key], item));
}
