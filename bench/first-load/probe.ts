// Runs in the page before its own scripts. It knows no product, and times on the page's clock what a visitor would see.

export interface Request {
  path: string;
  start: number;
  end: number;
}

/** Elements in the document and in open shadow roots. */
function* findAll(selector: string, root: ParentNode = document): Generator<HTMLElement> {
  for (const element of root.querySelectorAll<HTMLElement>('*')) {
    if (element.matches(selector)) yield element;
    if (element.shadowRoot) yield* findAll(selector, element.shadowRoot);
  }
}

function isShown(element: HTMLElement): boolean {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  const { width, height, top, bottom } = element.getBoundingClientRect();
  return width > 1 && height > 1 && bottom > 0 && top < innerHeight;
}

const shown = (selector: string): HTMLElement[] => [...findAll(selector)].filter(isShown);
const field = (): HTMLElement | undefined => shown('textarea:read-write, [contenteditable="true"]')[0];

/** The time just after the first frame in which the condition holds. */
function frameWhen(holds: () => unknown): Promise<number> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (!holds()) return void requestAnimationFrame(check);
      // A message runs after the frame is drawn, and is not put off as a timer can be.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now());
      port2.postMessage(null);
    };
    requestAnimationFrame(check);
  });
}

function nextEvent(type: string, key?: string): Promise<number> {
  return new Promise((resolve) => {
    const note = (event: Event): void => {
      if ((event as KeyboardEvent).key === key) resolve(event.timeStamp);
    };
    addEventListener(type, note, { capture: true, passive: true });
  });
}

const probe = {
  tapped: nextEvent('pointerdown'),
  entered: nextEvent('keydown', 'Enter'),
  buttonShown: () => frameWhen(() => shown('button').length),
  buttonCentre(): [number, number] {
    const { x, y, width, height } = (shown('button')[0] as HTMLElement).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  },
  fieldShown: () => frameWhen(field),
  fieldFocused: () =>
    frameWhen(() => {
      const element = field();
      element?.focus();
      return element?.matches(':focus');
    }),
  fieldText(): string | undefined {
    const element = field();
    return element instanceof HTMLTextAreaElement ? element.value : element?.innerText;
  },
  textShown: (selector: string, words: string) =>
    frameWhen(() => [...findAll(selector)].some((element) => element.textContent.includes(words) && isShown(element))),
  /** The finished requests that went to the network. */
  requests: (): Request[] =>
    performance
      .getEntries()
      .filter((entry) => entry instanceof PerformanceResourceTiming)
      .filter(({ transferSize }) => transferSize > 0)
      .map(({ name, startTime, responseEnd }) => ({
        path: new URL(name).pathname,
        start: startTime,
        end: responseEnd,
      })),
};

export type Probe = typeof probe;

Object.assign(window, { probe });
