import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { judgeImage, mayShowImage } from '../../src/security/image-policy.js';
import { hostOf, isSafeLink } from '../../src/security/url-policy.js';

// The policy only reads addresses, so the page is no more than its own.
Object.assign(globalThis, {
  document: { baseURI: 'https://app.example/chat/' },
  location: new URL('https://app.example/chat/'),
});

describe('a link', () => {
  const safe = [
    'https://a.example',
    'HTTP://a.example',
    'mailto:a@a.example',
    'tel:+123',
    '/a',
    'a/b:c',
    '#a',
    '//a.example',
  ];
  for (const href of safe) it(`may lead to ${href}`, () => assert.equal(isSafeLink(href), true));

  const scripts = [
    'javascript:x',
    'JaVaScRiPt:x',
    ' javascript:x',
    'java\tscript:x',
    'java\nscript:x',
    '\u0001javascript:x',
  ];
  const others = [
    'vbscript:x',
    'data:text/html,x',
    'blob:https://app.example/1',
    'file:///a',
    'ftp://a.example',
    'https://',
  ];
  for (const href of [...scripts, ...others]) {
    it(`may not lead to ${JSON.stringify(href)}`, () => assert.equal(isSafeLink(href), false));
  }

  it('is labelled with the host that it really leads to', () => {
    const urls = [
      'https://bank.example@b.example/',
      '\\\\b.example/a',
      '/a',
      'https://b.example:8443',
      'mailto:a@b.example',
    ];
    assert.deepEqual(urls.map(hostOf), ['b.example', 'b.example', 'app.example', 'b.example:8443', undefined]);
  });
});

describe('an image', () => {
  const CASES = {
    '': {
      show: ['data:image/png;base64,AA', 'DATA:IMAGE/svg+xml,a', 'blob:https://app.example/1'],
      ask: ['https://a.example/i', '//a.example/i', '/i', 'i.png', '?i'],
      refuse: ['', ' ', 'data:text/html,a', 'javascript:x', 'file:///i', 'https://'],
    },
    self: {
      show: ['/i', 'https://app.example/i'],
      ask: ['http://app.example/i', 'https://app.example:8443/i', '//a.example/i', '/\\a.example/i'],
    },
    'a.example, B.example': {
      show: ['https://a.example/i', 'https://b.EXAMPLE/i'],
      ask: [
        'https://x.a.example/i',
        'https://xa.example/i',
        'https://a.example.c.example/i',
        'https://a.example@c.example/i',
        '/i',
      ],
    },
    '*.a.example': {
      show: ['https://x.a.example/i', 'https://x.y.a.example/i'],
      ask: ['https://a.example/i', 'https://xa.example/i', 'https://c.example/.a.example'],
    },
    'https://a.example b.example:8443': {
      show: ['https://a.example/i', 'https://b.example:8443/i'],
      ask: ['http://a.example/i', 'https://b.example/i'],
    },
  };
  for (const [hosts, verdicts] of Object.entries(CASES)) {
    for (const [verdict, sources] of Object.entries(verdicts)) {
      it(`gets "${verdict}" where it should with image-hosts="${hosts}"`, () => {
        assert.deepEqual(
          sources.filter((src) => judgeImage(src, hosts) !== verdict),
          [],
        );
      });
    }
  }

  it('is let through by a click for that address alone, and never if it is no image address', () => {
    const permissions = { imageHosts: '', loadedImages: new Set(['/i', 'javascript:x']) };
    assert.deepEqual(
      ['/i', '/i?more', 'javascript:x'].map((src) => mayShowImage(src, permissions)),
      [true, false, false],
    );
  });
});
