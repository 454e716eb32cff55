import { createComponent } from '@lit/react';
import * as React from 'react';
import type { AgentStore } from '../core/store/store.js';
import type { ElementProps, EventProps } from '../ui/element/element-props.js';
import { EVENTS } from './events.js';
import { hydrationSnapshotOf } from './use-agent-store.js';

export type WrapperProps<E> = Omit<React.HTMLAttributes<E>, keyof ElementProps<E>> & ElementProps<E> & EventProps;
export type Wrapper<E> = React.ForwardRefExoticComponent<WrapperProps<E> & React.RefAttributes<E>>;
type Props = Record<string, unknown>;

/** The agent or the user changes these too. `@lit/react` sets every prop on every render, which would undo that. */
const SHARED = ['threadId', 'state', 'value', 'open', 'model', 'draft'];

/** React 18 warns of a layout effect on a server. */
const useBrowserLayoutEffect = typeof document === 'undefined' ? React.useEffect : React.useLayoutEffect;

/** Sets each shared property when its prop has changed. A literal is new on every render, so values are compared. */
function useSharedProps(element: React.RefObject<HTMLElement | null>, names: string[], props: Props): void {
  const given = React.useRef<Props>({});
  useBrowserLayoutEffect(() => {
    const before = given.current.store === props.store ? given.current : {};
    given.current = props;
    for (const name of names) {
      const isSame = props[name] === before[name] || JSON.stringify(props[name]) === JSON.stringify(before[name]);
      if (!isSame && element.current) Reflect.set(element.current, name, props[name]);
    }
  });
}

/** Makes the React component of an element. */
export function wrap<Tag extends keyof HTMLElementTagNameMap>(
  tagName: Tag,
  elementClass: new () => HTMLElementTagNameMap[Tag],
): Wrapper<HTMLElementTagNameMap[Tag]> {
  const Element = createComponent<HTMLElement>({ react: React, tagName, elementClass, events: EVENTS });
  const shared = SHARED.filter((name) => name in elementClass.prototype);
  const Component = React.forwardRef<HTMLElement | null, Props>((props, ref) => {
    const element = React.useRef<HTMLElement>(null);
    React.useImperativeHandle<HTMLElement | null, HTMLElement | null>(ref, () => element.current, []);
    useSharedProps(element, shared, props);
    if (props.store) hydrationSnapshotOf(props.store as AgentStore);
    const others = Object.entries(props).filter(([name, value]) => value !== undefined && !shared.includes(name));
    // Other settings go into the store, so it comes first.
    const first = props.store ? { store: props.store } : {};
    return React.createElement(Element, { ...first, ...Object.fromEntries(others), ref: element });
  });
  Component.displayName = elementClass.name;
  return Component as unknown as Wrapper<HTMLElementTagNameMap[Tag]>;
}
