import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { policyFor } from '../../../src/features/mcp-apps/policy.js';

const granted = (declared, hosts) => policyFor({ connectDomains: declared }, hosts).granted.connectDomains;

describe('the policy of an MCP App', () => {
  it('grants nothing that only the app or only the host names', () => {
    const { text, refused } = policyFor({ resourceDomains: ['https://cdn.example.com'] }, '');
    assert.equal(text, policyFor(undefined, 'cdn.example.com').text);
    assert.doesNotMatch(text, /example/);
    assert.deepEqual(refused, ['cdn.example.com']);
  });

  it('grants the narrower of the two', () => {
    const cases = [
      ['https://a.example.com', '*.example.com', ['https://a.example.com']],
      ['https://*.example.com', 'a.example.com', ['https://a.example.com']],
      ['https://*.example.com', '*.a.example.com', ['https://*.a.example.com']],
      [' HTTPS://A.example.com/v1/ ', 'other.org,\nA.Example.com', ['https://a.example.com/v1/']],
      ['wss://example.com', 'https://example.com:443', ['wss://example.com']],
      ['example.com', 'example.com', ['https://example.com']],
      ['example.com', 'example.com/charts/', ['https://example.com/charts/']],
      ['example.com/charts/a.js', 'example.com/charts/', ['https://example.com/charts/a.js']],
      ['example.com/maps/', 'example.com/charts/', []],
      ['example.com/charts.js.map', 'example.com/charts.js', []],
      ['example.com/charts/../maps/', 'example.com/charts/', []],
      ['example.com/charts/%2e%2e/maps/', 'example.com/charts/', []],
      ['http://example.com', 'https://example.com', []],
      ['https://example.com:8443', 'example.com:443', []],
      ['https://badexample.com', '*.example.com', []],
      ['https://example.com.evil.test', 'example.com', []],
    ];
    for (const [declared, hosts, wanted] of cases) assert.deepEqual(granted([declared], hosts), wanted, `${declared}`);
  });

  it('takes no keyword, directive or markup from a declaration', () => {
    const endings = ['; frame-src *', ' *', ',*', '/;x', '\n*', '"><script>', '@evil.test', ':*'];
    const declared = [...endings.map((end) => `https://example.com${end}`), '*', 'https:', "'self'", 7, null, {}];
    assert.deepEqual(granted(declared, 'example.com'), []);
  });
});
