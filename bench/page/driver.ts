import type { Mark, Mount, Outcome, Workload } from '../types.ts';
import { endsInColour, showsEndOf } from './checks.ts';
import { macrotask, realFrame, shimFrames } from './clock.ts';

/** For a subject that is not prompt. */
const MIN_SHARE_OF_CHECKS = 18 / 24;
/** A streaming parser may hold back a few characters until it knows what they are. */
const HELD_BACK_LETTERS = 4;
const COLOUR_WAIT_MS = 1000;
const COLOUR_POLL_MS = 50;

const container = document.getElementById('scroller') as HTMLElement;
const mark = (name: Mark): void => void performance.mark(name);

/** A function of its own, so that a profile shows forced layout apart from the driver. */
function pinAndLayOut(scroller: Element): void {
  scroller.scrollTop = scroller.scrollHeight;
  void scroller.clientHeight;
}

function untimed(check: () => boolean): boolean {
  mark('bench:check');
  const passed = check();
  mark('bench:resume');
  return passed;
}

/** Work that is left over at the end counts towards the last step. */
async function getsColour(output: Element): Promise<boolean> {
  const deadline = performance.now() + COLOUR_WAIT_MS;
  while (!untimed(() => endsInColour(output))) {
    if (performance.now() > deadline) return false;
    await new Promise((resolve) => setTimeout(resolve, COLOUR_POLL_MS));
  }
  return true;
}

async function prepare(workload: Workload): Promise<void> {
  const { source, letters, steps, realFrames, highlighted } = workload;
  const flushFrame = realFrames ? undefined : shimFrames();
  // Loaded after the shim, because a library may keep its own reference to requestAnimationFrame.
  const { mount } = (await import(new URL('subject.js', location.href).href)) as { mount: Mount };
  const renderer = await mount(container, workload);
  const output = (): Element => renderer.output?.() ?? container;

  async function settle(): Promise<void> {
    await macrotask();
    flushFrame?.();
    await macrotask();
    pinAndLayOut(output());
    if (realFrames) await realFrame();
  }

  async function run(capMs: number): Promise<Outcome> {
    const startedAt = performance.now();
    const checks: boolean[] = [];
    const faults: string[] = [];
    let done = 0;
    let from = 0;
    for (const step of steps) {
      if (performance.now() - startedAt > capMs) break;
      mark('bench:step');
      renderer.push(source.slice(from, step.end), source.slice(0, step.end));
      await settle();
      if (step.checked) {
        checks.push(untimed(() => showsEndOf(output(), letters.slice(0, step.letters - HELD_BACK_LETTERS))));
      }
      from = step.end;
      done++;
    }

    const passed = checks.filter(Boolean).length;
    if (passed < checks.length * (renderer.isPrompt ? 1 : MIN_SHARE_OF_CHECKS))
      faults.push(`lags (${passed} of ${checks.length})`);
    const finished = done === steps.length;
    if (finished) {
      mark('bench:step');
      renderer.end();
      await settle();
      if (!untimed(() => showsEndOf(output(), letters))) faults.push('lags (no ending)');
      if (highlighted && !(await getsColour(output()))) faults.push('not coloured');
    }
    mark('bench:stop');
    return { finished, share: done / steps.length, faults };
  }

  await settle();
  Object.assign(window.bench, { run, settle });
}

window.bench = { prepare, run: () => Promise.reject(new Error('Call prepare first.')) };
