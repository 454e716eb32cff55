/** The most that a drawing may cost, counted in plain shapes. It gets one more for every ten characters of source. */
export const MAX_COST = 100_000;
export const CHARACTERS_PER_SHAPE = 10;
/** The fixed cost of an image, since each is a document of its own. */
export const IMAGE_COST = 400;
