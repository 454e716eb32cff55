export const dataUrl = (mediaType: string, base64: string): string => `data:${mediaType};base64,${base64}`;

/** Each `%41` as the character with that code. */
export const percentDecoded = (text: string): string =>
  text.replace(/%([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/** The bytes of a string that has one in each character, as `atob` gives it. */
export const bytesOf = (binary: string): Uint8Array<ArrayBuffer> =>
  new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
