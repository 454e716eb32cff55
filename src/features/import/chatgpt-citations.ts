import { asRecord, asRecords, asString, type JsonObject } from '../../toolkit/core.js';
import { type Piece, sourcePieces } from './nodes.js';

/** A marker between private characters, the older `【3†source】`, or such a character on its own. */
const MARKER = /\ue200[^\ue200\ue201]*\ue201|【[^【】†]{1,40}†[^【】]*】|[\ue200-\ue206]/g;
/** A marker that stands for a name in the sentence, which is the second item of a list. */
const NAME = /^\ue200\w*entity\ue202\["[^"]*", ?"([^"]*)"/;

/** Gives the way to put into words the markers that ChatGPT draws as links and names. */
export function markerReplacer({ content_references }: JsonObject): (text: string) => string {
  const words = new Map(asRecords(content_references).map(({ matched_text, alt }) => [matched_text, asString(alt)]));
  return (text) => text.replace(MARKER, (marker) => words.get(marker) ?? NAME.exec(marker)?.[1] ?? '');
}

/** The pages that a message cites. */
export function sourcesOf({ content_references, citations }: JsonObject): Piece[] {
  return [
    ...asRecords(content_references).flatMap((reference) => [
      reference,
      ...asRecords(reference.items),
      ...asRecords(reference.sources),
    ]),
    ...asRecords(citations).map(({ metadata }) => asRecord(metadata)),
  ].flatMap(sourcePieces);
}
