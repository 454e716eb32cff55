import type { LitElement } from 'lit';
import type { AgentDomEvents } from './events.js';

// Only this comparison of two types sees `readonly`.
type IsSame<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

/** A property that holds a function is optional, which tells it from a method. */
type IfSettable<E, K extends keyof E> = E[K] extends (...args: never[]) => unknown
  ? never
  : IsSame<Pick<E, K>, Record<K, E[K]>> extends true
    ? K
    : IsSame<Pick<E, K>, Partial<Record<K, E[K]>>> extends true
      ? K
      : never;

/** A session takes more for these than it gives back. */
type Taken<K, Given> = K extends 'limits' ? Partial<Given> : K extends 'threadId' ? Given | null : Given;

/** The properties of an element that a template may set: no methods, and nothing read-only. */
export type ElementProps<E> = {
  [K in keyof E as K extends keyof LitElement ? never : IfSettable<E, K>]?: Taken<K, E[K]>;
};

type Pascal<S> = S extends `${infer Head}-${infer Tail}`
  ? `${Capitalize<Head>}${Pascal<Tail>}`
  : Capitalize<S & string>;

/** `onAgentRunEnd` for `agent-run-end`, and so on. The events bubble, so any element may hear any of them. */
export type EventProps = { [T in keyof AgentDomEvents as `on${Pascal<T>}`]?: (event: AgentDomEvents[T]) => void };
