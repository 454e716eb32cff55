const TASK_MS = 25;

/** Goes on in a later task if this one has had its time, or if asked to. It throws once the work is not wanted. */
export type Pace = (endsTask?: boolean) => Promise<void> | undefined;

export function paceUntil(signal: AbortSignal): Pace {
  let deadline = 0;
  const nextTask = async (): Promise<void> => {
    // Unlike a timer, a message is not delayed in a hidden tab.
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(0);
    await new Promise((resolve) => (port1.onmessage = resolve));
    port1.close();
    signal.throwIfAborted();
    deadline = performance.now() + TASK_MS;
  };
  return (endsTask) => (endsTask || performance.now() > deadline ? nextTask() : undefined);
}
