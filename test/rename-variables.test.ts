import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { renameVariables } from '../scripts/rename-variables.ts';
import { variablesIn } from '../scripts/variables.ts';

const run = async (code: string): Promise<object> => ({
  ...((await import(`data:text/javascript,${encodeURIComponent(code)}`)) as object),
});

function areRivals(code: string, first: string, second: string): boolean {
  const rivals = variablesIn(code).find(({ name }) => name === first)?.rivals;
  assert.ok(rivals);
  return rivals.flat().some(({ name }) => name === second);
}

test('two variables may share a name only if neither would hide the other', () => {
  for (const code of [
    'let a,b',
    'let a;(b=>a)',
    '(a=>b)',
    '(function(a){var b})',
    '(function(){{let a;{var b}}})',
    'let a;(function(c=a){var b})',
    'try{}catch(a){let b}',
    'for(let a of b);',
    'class a{m(b){return a}}',
    '(function a(b){})',
    '(class{#a;#b})',
    '(class{#a;m(){return class{#b;m(c){return #a in c}}}})',
  ])
    assert.ok(areRivals(code, 'a', 'b') && areRivals(code, 'b', 'a'), code);
  for (const code of ['let a;(b=>b)', '(a=>a);(b=>b)', '(class{#a});(class{#b})', '(class{#a;m(b){this.#a=b}})'])
    assert.ok(!areRivals(code, 'a', 'b'), code);
});

test('a name that is also a global, a property or an export stays', () => {
  const code = 'import{a,x as b}from"x";let c,d,e,{f,y:g}=h;({c,d:d});export{e,g as z};export let i';
  const fixed = variablesIn(code).flatMap(({ name, isFixed }) => (isFixed ? name : []));
  assert.deepEqual(fixed.sort(), ['a', 'c', 'e', 'f', 'h', 'i']);
});

test('renamed code gives the same values, keeps its length and compresses better', async () => {
  const uses = [...'abcdefghij'].map((name, index) => {
    const other = 'klmnopqrst'.charAt(index);
    return `((${name},${other})=>{for(let z of ${name}.split(""))${other}.push(z+u);return{${other}}})("é${index}",[])`;
  });
  const code = `let u="!";export default[${uses.join()}]`;
  const renamed = renameVariables(code);
  assert.deepEqual(await run(renamed), await run(code));
  assert.equal(renamed.length, code.length);
  assert.ok(gzipSync(renamed).length < gzipSync(code).length);
  assert.equal(renameVariables(code), renamed);
});
