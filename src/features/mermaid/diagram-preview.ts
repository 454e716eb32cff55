import { pictureView } from '../../toolkit/content.js';
import { drawDiagram } from './draw.js';

export default pictureView(
  (source, look) => ({ source, look }),
  ({ source, look }) => drawDiagram(source, look),
);
