import { crc32 } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';
import { deflate } from 'libdeflate';

const DEFLATE = 8;
/** libdeflate's highest level, which gives about 3% less than zlib's. */
const LEVEL = 12;

/** A zip archive of these files, by their paths. */
export function zip(files: Map<string, Uint8Array>): Buffer {
  const chunks: Uint8Array[] = [];
  // An entry's time is written twice, and PHP refuses an archive in which the two differ.
  const mtime = Date.now();
  const archive = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [filename, content] of files) {
    const entry: ZipInputFile = { filename, mtime, size: content.length, crc: crc32(content), compression: DEFLATE };
    archive.add(entry);
    entry.ondata?.(null, new Uint8Array(deflate(content, LEVEL)), true);
  }
  archive.end();
  return Buffer.concat(chunks);
}
