// The script entries hold a DOMPurify that is cut down to our calls. The whole library is its oracle.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { smallPurify } from '../../scripts/shake-purify.ts';
import { useBrowser } from '../support/browser.ts';

const open = useBrowser();
const whole = readFileSync('node_modules/dompurify/dist/purify.es.mjs', 'utf8');

/** As raw HTML, a page's preview and a formula use it. */
const CONFIGS = [
  {
    ALLOWED_TAGS: ['a', 'b', 'img', 'p', 'table', 'tr', 'td'],
    ALLOWED_ATTR: ['href', 'src', 'title'],
    ALLOW_ARIA_ATTR: false,
    ALLOW_DATA_ATTR: false,
  },
  { WHOLE_DOCUMENT: true, FORBID_ATTR: ['srcset'] },
  { USE_PROFILES: { mathMl: true }, ADD_ATTR: ['style'], FORBID_TAGS: ['mglyph'], FORBID_ATTR: ['href', 'id'] },
];

const OUTER = `p form table select svg math math><mtext svg><foreignObject math><annotation-xml template noscript style
  textarea my-tag`.split(/\s+/);
const INNER = [
  ' text {{a}} ${b} <%c%>',
  '<script>run()</script><b onclick="run()">b</b>',
  '<a href="javascript:run()">a</a><a href=" java\nscript:run()">b</a><a href="made-up:x">c</a><a href="/d">d</a>',
  '<img src="data:image/png,x" srcset="a 1x"><a href="data:text/html,x">a</a>',
  '<input name="attributes"><input name="nodeName">',
  '<img name="cookie" id="body"><b id="mine" name="ours">b</b>',
  '<b title="</style><img src=x>">b</b><b title="a/>">c</b><b title="--><i>">d</b>',
  '<!-- <img src=x> --><?target data?><![CDATA[<b>]]>',
  '<style><b>b</b></style><xmp><i></xmp><iframe>i</iframe>',
  '<my-tag a="1">m</my-tag><b is="my-tag">b</b><font-face>f</font-face>',
  '<b data-a="1" aria-label="l" style="color:red" for="a" patchsrc="b">b</b>',
  '<mi href="/a" id="b" style="color:red">x</mi><mglyph></mglyph><maction>y</maction>',
  '<circle r="1"/><use href="#a"/><animate attributeName="href"/><a xlink:href="javascript:run()">a</a>',
  '<tr><td>c</td></tr><template><script>run()</script><b>b</b></template>',
];
const MARKUP = ['', ...INNER, ...OUTER.flatMap((outer) => INNER.map((inner) => `<${outer}>${inner}`))];

/** What a copy of the library makes of each text, and of the nodes that the text stands for. */
async function cleanedBy({ code, configs, markup }) {
  const { default: purify } = await import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
  return configs.flatMap((config) =>
    markup
      .flatMap((text) => [text, new DOMParser().parseFromString(`<div>${text}`, 'text/html').body.firstChild])
      .map((dirty) => purify.sanitize(dirty, { ...config, RETURN_DOM_FRAGMENT: true }))
      .map((clean) => new XMLSerializer().serializeToString(clean)),
  );
}

it('the cut-down DOMPurify cleans as the whole one does', async () => {
  const page = await open('about:blank');
  const clean = (code) => page.evaluate(cleanedBy, { code, configs: CONFIGS, markup: MARKUP });
  const expected = await clean(whole);
  assert.ok(new Set(expected).size > 100);
  assert.deepEqual(await clean(smallPurify(whole).code), expected);
});
