import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { onRegistryChange } from '../../src/core/registry/changes.js';
import { hasFailed, load, peek, prefetch } from '../../src/core/registry/loadable.js';
import { lookup, register } from '../../src/core/registry/registry.js';

describe('register', () => {
  it('lets the later feature win, until that is removed', () => {
    const [first, second] = [{}, {}];
    register({ toolViews: { order: first } });
    const unregister = register({ toolViews: { order: second } });
    assert.equal(lookup('toolViews', 'order'), second);
    unregister();
    assert.equal(lookup('toolViews', 'order'), first);
  });

  it('keeps a fallback behind a feature that came before it', () => {
    const own = {};
    register({ toolViews: { search: own } });
    register({ toolViews: { search: {} } }, { fallback: true });
    assert.equal(lookup('toolViews', 'search'), own);
  });

  it('prefers a fallback that is there to one that has to load, in either order', () => {
    const [value, loader] = [{}, async () => ({})];
    register({ toolViews: { before: value, after: loader } }, { fallback: true });
    register({ toolViews: { before: loader, after: value } }, { fallback: true });
    assert.equal(lookup('toolViews', 'before'), value);
    assert.equal(lookup('toolViews', 'after'), value);
  });

  it('finds nothing under the names that every object has', () => {
    for (const name of ['constructor', '__proto__', 'toString']) assert.equal(lookup('toolViews', name), undefined);
  });

  it('names what is wrong with a feature, and takes none of it', () => {
    assert.throws(() => register({ toolViews: { kept: {} }, toolView: {} }), /no "toolView".*toolViews/);
    assert.throws(() => register({ toolViews: { kept: {}, map: (part) => part } }), /toolViews\.map must be an object/);
    assert.equal(lookup('toolViews', 'kept'), undefined);
  });
});

describe('a loader', () => {
  it('gives its default export, or else its module, and runs once', async (context) => {
    const view = {};
    const loader = context.mock.fn(async () => ({ default: view }));
    assert.equal(peek(loader), undefined);
    assert.deepEqual(await Promise.all([load(loader), load(loader)]), [view, view]);
    assert.equal(peek(loader), view);
    assert.equal(loader.mock.callCount(), 1);
    assert.equal(await load(async () => view), view);
  });

  it('is tried again at once when asked, and in the background only after pauses that grow', async (context) => {
    context.mock.timers.enable({ apis: ['setTimeout'] });
    context.mock.method(console, 'warn', () => undefined);
    let isDown = true;
    const loader = context.mock.fn(() => {
      if (isDown) throw new Error('The network is down.');
      return Promise.resolve({});
    });
    const after = async (milliseconds) => {
      context.mock.timers.tick(milliseconds);
      await new Promise(setImmediate);
      return loader.mock.callCount();
    };
    // As an element does that draws on every change.
    context.after(onRegistryChange(() => prefetch(loader)));
    prefetch(loader);
    assert.deepEqual(
      [await after(0), await after(499), await after(1), await after(999), await after(1)],
      [1, 1, 2, 2, 3],
    );
    assert.ok(hasFailed(loader));
    isDown = false;
    await load(loader);
    assert.ok(!hasFailed(loader));
  });
});

describe('a feature that is wrong or slow', () => {
  it('is refused if a value is no object, as when strings lack their language', () => {
    assert.throws(() => register({ strings: { myKey: 'x' } }), /strings\.myKey must be an object/);
  });

  it('fails to load if its loader gives no object, and is named', async () => {
    const { counter } = { counter: () => 'hello' };
    await assert.rejects(load(counter), /counter must load an object/);
  });

  it('counts as failed while its file hangs, and is there once that arrives', async (t) => {
    t.mock.timers.enable({ apis: ['setTimeout'] });
    let arrive;
    const file = new Promise((resolve) => (arrive = resolve));
    const loader = () => file;
    const first = load(loader);
    t.mock.timers.tick(20_000);
    await assert.rejects(first, /timed out/);
    assert.equal(hasFailed(loader), true);
    arrive({ isHere: true });
    assert.deepEqual([await load(loader), hasFailed(loader)], [{ isHere: true }, false]);
  });
});
