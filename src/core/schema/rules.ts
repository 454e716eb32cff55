// The keywords of JSON Schema that judge one value by itself.
import { format as FORMATS } from '@cfworker/json-schema';
import { canonical, type Json } from '../json/json.js';

export const typeOf = (value: Json): string =>
  value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;

/** In characters, of which an emoji is one. */
const lengthOf = (text: string): number => text.replace(/[^\0-\uffff]/gu, '_').length;

/** In decimal, where 0.3 is a multiple of 0.1. */
function isMultiple(value: number, step: number): boolean {
  // Scaled so that the smallest number is whole.
  const scaled = (number: number): bigint => {
    const [digits = '', exponent] = number.toExponential().split('e');
    const [whole, fraction = ''] = digits.split('.');
    return BigInt(whole + fraction) * 10n ** BigInt(Number(exponent) - fraction.length + 350);
  };
  return step > 0 && scaled(value) % scaled(Number(step)) === 0n;
}

export function fitsFormat(text: string, name: string): boolean {
  // The library's pattern for this one doubles its work with each letter.
  if (name === 'url') return /^(https?|ftp):\/\/\S+$/i.test(text) && URL.canParse(text);
  return !Object.hasOwn(FORMATS, name) || Boolean(FORMATS[name]?.(text));
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the table's first key decides the type of the value
type Rule = (value: any, bound: any) => boolean;

/** By the type of value that they apply to. */
export const RULES: Record<string, Record<string, Rule>> = {
  number: {
    minimum: (value, bound) => !(value < bound),
    maximum: (value, bound) => !(value > bound),
    exclusiveMinimum: (value, bound) => !(value <= bound),
    exclusiveMaximum: (value, bound) => !(value >= bound),
    multipleOf: isMultiple,
  },
  string: {
    minLength: (value, bound) => !(lengthOf(value) < bound),
    maxLength: (value, bound) => !(lengthOf(value) > bound),
  },
  array: {
    minItems: (value, bound) => !(value.length < bound),
    maxItems: (value, bound) => !(value.length > bound),
    uniqueItems: (value, isOn) => !isOn || new Set(value.map(canonical)).size === value.length,
  },
  object: {
    minProperties: (value, bound) => !(Object.keys(value).length < bound),
    maxProperties: (value, bound) => !(Object.keys(value).length > bound),
  },
};
