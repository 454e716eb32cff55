// What only some servers need: subagents, and the reviews of LangChain's middleware.
import type { Loadable } from '../../core/registry/loadable.js';
import { decodeReview, encodeReviews } from '../shared/reviews.js';
import { Subagents } from './subagents.js';

const frameworks = { Subagents, decodeReview, encodeReviews };

/** The build of the one file puts a loader in its place. */
export default frameworks as Loadable<typeof frameworks>;
