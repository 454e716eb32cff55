// Our interpreter of A2UI against the official processor.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Catalog, DataContext, DataModel as TheirModel, MessageProcessor } from '@a2ui/web_core/v0_9';
import { BASIC_COMPONENTS, BASIC_FUNCTIONS } from '@a2ui/web_core/v0_9/basic_catalog';
import { Budget } from '../../src/features/a2ui/budget.js';
import { absolutePath, DataModel } from '../../src/features/a2ui/data-model.js';
import { evaluate } from '../../src/features/a2ui/evaluate.js';
import { Surface } from '../../src/features/a2ui/surface.js';
import { buildTree } from '../../src/features/a2ui/tree.js';
import { catalog, examples } from './a2ui-peers.js';

const plain = (value) => JSON.parse(JSON.stringify(value ?? null));

/** The official surface with the data of these messages. */
function theirSurface(messages) {
  const processor = new MessageProcessor([new Catalog(catalog.catalogId, 'v0.9', BASIC_COMPONENTS, BASIC_FUNCTIONS)]);
  processor.processMessages(structuredClone(messages.filter((message) => !message.updateComponents)));
  return processor.model.getSurface(messages[0].createSurface.surfaceId);
}

function theirValue(surface, value, scope = '/') {
  const subscription = new DataContext(surface, scope).subscribeDynamicValue(value, () => {});
  subscription.unsubscribe();
  return subscription.value;
}

const call = (name, args) => ({ call: name, args });
const product = (values, ...lists) => values.flatMap((value) => lists.map((rest) => ({ value, ...rest })));

const DATA = {
  name: 'Ann',
  n: 3,
  yes: true,
  none: null,
  list: ['a', 'b'],
  名字: '安',
  when: '2027-01-05T15:04:09+08:00',
};
const DATES = ['2027-01-05', '2027-12-31T00:07:00Z', '2027-06-01T12:30', DATA.when, '2027-02-30', 'soon', ''];
const NUMBERS = [0, 1, 2, -1, 1.5, 1234567.891, '12', ' 7 ', 'many', ''];
const CASES = {
  required: product(['', ' ', 'a', 0, false, [], ['a'], { path: '/none' }], {}),
  regex: product(['', '12345', '1234a', 'é'], { pattern: '^\\d{5}$' }, { pattern: '[a-z]$' }, { pattern: '^(12|a)' }),
  length: product(['', 'ab', 'abcde'], { min: 2 }, { max: 2 }, { min: 1, max: 4 }),
  numeric: product(NUMBERS, { min: 1 }, { max: 1 }, { min: 0, max: 12 }),
  email: product(['', 'a@b.co', 'a@b', 'a b@c.de', 'A.b+c@d-e.ORG', '@b.co'], {}),
  formatNumber: product(NUMBERS, {}, { decimals: 0 }, { decimals: 2 }, { grouping: false }),
  formatCurrency: product(
    NUMBERS,
    { currency: 'USD' },
    { currency: 'jpy' },
    { currency: 'EUR', decimals: 0, grouping: false },
  ),
  formatDate: product(
    DATES,
    ...['yy-M-d H:mm:ss', 'EEEE, MMMM dd, yyyy', 'E MMM hh:mm a', 'MM/dd HH h', 'ISO'].map((format) => ({ format })),
  ),
  pluralize: product(NUMBERS, { other: 'n' }, { one: '1', other: 'n' }, { zero: '0', two: '2', few: 'f', other: 'n' }),
  formatString: product(
    [
      '',
      'a $ b {c}',
      '${/name}, ${ name }',
      '$${/n}.00',
      '\\${/name}',
      '${/list/1}${/list}',
      '${/yes} ${/none}${/missing}',
      '${/名字}',
      "${'a}\\'b'} ${-1.5e2} ${true}${null}",
      "${formatDate(value: ${/when}, format: 'h:mm')}",
      '${pluralize(value:/n, one:"a", other: ${formatNumber(value: 1000)})}',
    ],
    {},
  ),
  and: [
    [true, true],
    [true, false],
    [{ path: '/yes' }, call('not', { value: false })],
  ].map((values) => ({ values })),
  or: [
    [false, false],
    [true, false],
  ].map((values) => ({ values })),
  not: product([true, false, { path: '/yes' }], {}),
};

describe('A2UI, beside the official processor', () => {
  it('has cases for every function that gives a value', () => {
    assert.deepEqual([...Object.keys(CASES), 'openUrl'].sort(), Object.keys(catalog.functions).sort());
  });

  const ids = { surfaceId: 's' };
  const theirs = theirSurface([
    { version: 'v0.9', createSurface: { ...ids, catalogId: catalog.catalogId } },
    { version: 'v0.9', updateDataModel: { ...ids, value: DATA } },
  ]);
  for (const [name, cases] of Object.entries(CASES)) {
    it(`gives the same results for ${name}`, () => {
      for (const args of cases) {
        const environment = { data: new DataModel(DATA), scope: '', locale: 'en-US', budget: new Budget() };
        assert.equal(
          evaluate(call(name, args), environment),
          theirValue(theirs, call(name, args)),
          JSON.stringify(args),
        );
      }
    });
  }

  it('gives every bound property and check of the examples the same value', () => {
    let compared = 0;
    for (const { file, messages } of examples) {
      const ours = new Surface('s');
      ours.update(messages);
      const surface = theirSurface(messages);
      for (const { source, props, scope, failures } of buildTree(ours, 'en-US', new Budget()).nodes) {
        const failing = (source.checks ?? []).filter(({ condition }) => !theirValue(surface, condition, scope || '/'));
        assert.deepEqual(
          failures,
          failing.map(({ message }) => message),
          file,
        );
        for (const name of Object.keys(props).filter((name) => source[name].path || source[name].call)) {
          // Their formatter reads letters inside quotes as fields, which the standard for date patterns does not.
          if (source[name].args?.format?.includes("'")) continue;
          assert.deepEqual(
            plain(props[name]),
            plain(theirValue(surface, source[name], scope || '/')),
            `${file} ${source.id}`,
          );
          compared++;
        }
      }
    }
    assert.ok(compared > 200, `only ${compared} were compared`);
  });

  it('has the same data after any three writes', () => {
    const paths = ['/', '/a', '/a/b', '/a/0', '/a/2/c', '/a~1b/~0'];
    const writes = paths.flatMap((path) => [undefined, null, 1, { b: [5] }, ['x']].map((value) => [path, value]));
    // A root that is no container has no meaning in the protocol.
    const usable = writes.filter(([path, value]) => path !== '/' || value !== 1);
    for (const sequence of usable.flatMap((a) => usable.flatMap((b) => usable.map((c) => [a, b, c])))) {
      const [ours, model] = [new DataModel(), new TheirModel()];
      for (const [path, value] of sequence) {
        ours.set(absolutePath(path), value);
        try {
          model.set(path, value);
        } catch (thrown) {
          assert.equal(thrown.name, 'A2uiDataError');
        }
      }
      assert.equal(JSON.stringify(ours.root), JSON.stringify(model.get('/')), JSON.stringify(sequence));
    }
  });
});
