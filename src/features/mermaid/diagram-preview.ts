import { svgFigure, preparedView } from '../../toolkit/content.js';
import { drawDiagram } from './draw.js';

export default preparedView(async ({ content, title }) => {
  const { svg, width } = await drawDiagram(content);
  const picture = svgFigure(svg, width, title);
  return () => picture;
});
