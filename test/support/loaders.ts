import { register } from '../../src/core/registry/registry.js';
import { eventually } from './dom.js';

const removals = [];
afterEach(() => removals.splice(0).forEach((remove) => remove()));

/** Registers a feature until the current test ends. */
export const registerForTest = (feature) => void removals.push(register(feature));

/** Waits until an assertion holds. */
export const passes = (assertion) =>
  eventually(() => {
    try {
      assertion();
      return true;
    } catch {
      return false;
    }
  }, String(assertion));

/** A loader whose attempts wait for the test. `open` and `fail` wait for an attempt, and then end it. */
export function gate(value) {
  const attempts = [];
  const next = async () => {
    await eventually(() => attempts.length);
    return attempts.shift();
  };
  return {
    attempts,
    loader: () => new Promise((resolve, reject) => attempts.push({ resolve, reject })),
    open: async () => (await next()).resolve(typeof value === 'function' ? value() : value),
    fail: async () => (await next()).reject(new Error('Offline, on purpose.')),
  };
}
