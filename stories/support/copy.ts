// How a story tells "Copy code" about what is not plain data.
import type { DirectiveResult } from 'lit/directive.js';
import { ref } from 'lit/directives/ref.js';

const LINE_LENGTH = 100;

const codes = new WeakMap<object, string>();

/** The method that a story calls on an element, with its argument. */
export const calls = new WeakMap<Element, [method: string, argument: unknown]>();

/** Gives a value the code that stands for it in the page to copy. A function needs one. */
export function writtenAs<T extends object>(value: T, code: string): T {
  codes.set(value, code);
  return value;
}

/** Acts on an element once it is in the page. The page to copy leaves this out. */
export function onceShown<T extends Element>(act: (element: T) => unknown): DirectiveResult {
  // Lit calls this before the element is in the page, and also for copies that never get there.
  return ref((element) => void setTimeout(() => element?.isConnected && act(element as T)));
}

/** Calls a method of an element, both in the story and in the page to copy. */
export function calling(method: string, argument: unknown): DirectiveResult {
  return ref((element) => {
    if (!element) return;
    calls.set(element, [method, argument]);
    setTimeout(() => element.isConnected && Reflect.apply(Reflect.get(element, method), element, [argument]));
  });
}

export const indent = (code: string): string => code.replace(/^(?=.)/gm, '  ');

function quote(text: string): string {
  const escaped = JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'");
  // These would end the script, or hide its end.
  return `'${escaped.replace(/<(?=\/script|!--)/gi, '\\x3c')}'`;
}

function enclose(open: string, items: string[], close: string): string {
  const line = items.join(', ');
  if (line.length > LINE_LENGTH || line.includes('\n')) return `${open}\n${indent(items.join(',\n'))},\n${close}`;
  return line && open === '{' ? `{ ${line} }` : open + line + close;
}

/** A value as JavaScript that is safe inside a script tag. */
export function toCode(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (!(value instanceof Object)) return String(value);
  const code = codes.get(value);
  if (code) return code;
  if (Array.isArray(value)) return enclose('[', value.map(toCode), ']');
  if (value.constructor !== Object) throw new TypeError(`A ${value.constructor.name} in a story needs writtenAs().`);
  const fields = Object.entries(value)
    .filter(([, field]) => field !== undefined)
    .map(([key, field]) => `${/^[a-z_]\w*$/i.test(key) ? key : quote(key)}: ${toCode(field)}`);
  return enclose('{', fields, '}');
}
