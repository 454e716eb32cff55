import { drawingCost } from './drawing-cost.js';
import { svgIn } from './svg-source.js';

/** What it takes to check an SVG image before it shows. */
const svgGuard = { svgIn, drawingCost };

export default svgGuard;

declare module '../core/registry/registry.js' {
  interface Services {
    svgGuard: typeof svgGuard;
  }
}
