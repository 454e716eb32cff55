import { bytesOf, percentDecoded } from '../core/files/data-urls.js';

function encodingOf(bytes: string, type: string): string {
  if (/^(\xff\xfe|<\0)/.test(bytes)) return 'utf-16le';
  if (/^(\xfe\xff|\0<)/.test(bytes)) return 'utf-16be';
  if (bytes.startsWith('\xef\xbb\xbf')) return 'utf-8';
  const labels = [/charset="?([\w-]+)/i.exec(type), /^<\?xml[^>]*?encoding\s*=\s*["'](?!utf-16)([\w-]+)/i.exec(bytes)];
  for (const label of labels) {
    try {
      if (label) return new TextDecoder(label[1]).encoding;
    } catch {
      // A browser passes over an unknown name too.
    }
  }
  return 'utf-8';
}

/** The SVG in a `data:` address, as a browser reads it. Any other address, and a broken one, has none. */
export function svgIn(address: string): string {
  if (!/^[^,]*s\s*v\s*g/i.test(address)) return '';
  try {
    // Firefox's `URL` refuses some of the control characters that other engines pass over.
    const { href } = new URL(address.replace(/^[^!-~]+|[\t\n\r]/g, ''));
    const [, type = '', data = ''] = /^data:([^,]*),([^#]*)/.exec(href) ?? [];
    const bytes = /;\s*base64\s*$/i.test(type) ? atob(percentDecoded(data)) : percentDecoded(data);

    return new TextDecoder(encodingOf(bytes, type)).decode(bytesOf(bytes));
  } catch {
    return '';
  }
}
