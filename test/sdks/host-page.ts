// What the end-to-end test of a host's page needs from this folder's packages.
import { fileURLToPath } from 'node:url';
import { extractText } from 'unpdf';

export const RADIX_PAGE = fileURLToPath(new URL('radix-page.js', import.meta.url));

export const pdfPages = async (pdf) => (await extractText(new Uint8Array(pdf))).text;
