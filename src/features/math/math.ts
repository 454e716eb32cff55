import { styles } from './math.styles.js';
import { toMathMl } from './mathml.js';
import { sanitizeMath } from './sanitize.js';

export default { toMathMl, sanitize: sanitizeMath, styles };
