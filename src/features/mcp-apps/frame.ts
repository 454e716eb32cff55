import { trustedHtml } from '../../toolkit/content.js';
import { SANDBOX } from './documents.js';

/** A frame that has loaded but gives no port within this time cannot run scripts. */
const ANSWER_MS = 4000;

export interface FrameOptions {
  outer: string;
  title: string;
  /** The value of `sandbox-src`. */
  src?: string;
  signal: AbortSignal;
  /** It is called again if the frame loads anew, as it does when it is moved. */
  onPort(port: MessagePort): void;
  onSilence(): void;
}

/** The outer frame of an app. With `src`, `sandbox.html` replaces itself with the document, free of the page's policy. */
export function createFrame({ outer, title, src, signal, onPort, onSilence }: FrameOptions): HTMLIFrameElement {
  const frame = document.createElement('iframe');
  frame.setAttribute('sandbox', SANDBOX);
  frame.title = title;
  frame.referrerPolicy = 'no-referrer';
  if (src) frame.src = src;
  else frame.srcdoc = trustedHtml(outer);

  let hasAnswered = false;
  const onMessage = ({ source, ports: [port] }: MessageEvent): void => {
    if (!port || !source || source !== frame.contentWindow) return;
    hasAnswered = true;
    onPort(port);
  };
  const onLoad = (): void => {
    if (src) frame.contentWindow?.postMessage({ outer }, '*');
    setTimeout(() => hasAnswered || signal.aborted || onSilence(), ANSWER_MS);
  };
  addEventListener('message', onMessage, { signal });
  frame.addEventListener('load', onLoad, { signal });
  return frame;
}

/** Takes a frame out of sight, and out of the page once `done` settles. Only `moveBefore` keeps it running meanwhile. */
export function retireFrame(frame: HTMLIFrameElement, done: Promise<unknown>): void {
  const body = document.body as { moveBefore?(node: Node, before: null): void };
  frame.style.setProperty('display', 'none', 'important');
  if (frame.isConnected) body.moveBefore?.(frame, null);
  void done.then(() => frame.remove());
}
