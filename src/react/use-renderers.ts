import {
  Component,
  type ComponentClass,
  type ComponentType,
  createElement,
  type ReactElement,
  type ReactNode,
  Suspense,
  useCallback,
  useMemo,
  useState,
  useSyncExternalStore,
} from 'react';
import { createPortal } from 'react-dom';
import type { ToolPart } from '../core/transcript.js';
import type { Renderer, RendererContext } from '../ui/element/session-context.js';
import { type Place, Places } from './places.js';

export interface PartProps<P> {
  part: P;
  context: RendererContext;
}

type PartComponent<P> = ComponentType<PartProps<P>> | ComponentClass<{ part: P }>;

/** Components by the name of a tool, of a data part, or of a fence's language. */
export type PartComponents<P> = Record<string, PartComponent<P>>;

type OnFailure<P> = (place: Place<P>, thrown: unknown) => void;

interface ViewProps<P> {
  place: Place<P>;
  component: ComponentType<PartProps<P>>;
  onFailure: OnFailure<P>;
}

interface ViewState {
  part?: unknown;
  hasFailed?: boolean;
}

/** A model chooses what a component gets, so one that throws must not take the page with it. */
class View<P> extends Component<ViewProps<P>, ViewState> {
  override state: ViewState = {};

  static getDerivedStateFromError(): ViewState {
    return { hasFailed: true };
  }

  static getDerivedStateFromProps({ place: { part } }: { place: Place<unknown> }, state: ViewState): ViewState | null {
    return part === state.part ? null : { part, hasFailed: false };
  }

  override shouldComponentUpdate({ component, place }: ViewProps<P>, state: ViewState): boolean {
    return component !== this.props.component || place !== this.props.place || state !== this.state;
  }

  override componentDidCatch(thrown: unknown): void {
    this.props.onFailure(this.props.place, thrown);
  }

  override render(): ReactNode {
    const { component, place } = this.props;
    return this.state.hasFailed
      ? null
      : createElement(Suspense, null, createElement(component, { part: place.part, context: place.context }));
  }
}

function Portals<P>(props: { places: Places<P>; components: PartComponents<P>; onFailure: OnFailure<P> }): ReactNode {
  const { places, components, onFailure } = props;
  return useSyncExternalStore(places.subscribe, places.getSnapshot, places.getSnapshot).map((place) => {
    const component = components[place.name] as ComponentType<PartProps<P>> | undefined;
    const view = component && createElement(View<P>, { place, component, onFailure });
    return createPortal(view, place.context.container, place.key);
  });
}

/**
 * Draws parts with React components. Give `renderers` to an element, as its `renderers`, `dataRenderers` or
 * `fenceRenderers`, and put `portals` anywhere in your tree: the components get the context of that place.
 */
export function useRenderers<P = ToolPart>(
  components: PartComponents<P>,
): { renderers: Record<string, Renderer<P>>; portals: ReactElement } {
  const [places] = useState(() => new Places<P>());
  const [failureCount, setFailureCount] = useState(0);
  const onFailure = useCallback<OnFailure<P>>(
    (place, thrown) => {
      places.fail(place, thrown);
      setFailureCount((count) => count + 1);
    },
    [places],
  );
  const names = Object.keys(components);
  const renderers = useMemo(
    () => Object.fromEntries(names.map((name) => [name, places.rendererFor(name)])),
    // New functions make the elements ask again, and so learn of a failure.
    [places, JSON.stringify(names), failureCount],
  );
  return { renderers, portals: createElement(Portals<P>, { places, components, onFailure }) };
}
