/** Numbers in brackets, such as `[1]`, `[1, 2]`, `[1-3]` or `【1】`. */
export const CITATION = /^[[【［] ?[\d０-９]{1,6}(?: ?[,，、;；–-] ?[\d０-９]{1,6}){0,30} ?[\]】］]/;
/** The start of one, at the very end of a text that is still arriving. */
export const HALF_CITATION = /^[[【［][\d０-９ ,，、;；–-]{0,40}$/;
