import type { Block } from '../blocks/blocks.js';
import { CodeView } from './code-view.js';
import { ContainerView, createAlert, ListView } from './container-views.js';
import { create } from './dom.js';
import type { Surface, BlockView } from './surface.js';
import { TableView } from './table-view.js';
import { HtmlView, OverflowView, TextView } from './text-views.js';

export function createView(block: Block, surface: Surface): BlockView {
  const createChild = (child: Block): BlockView => createView(child, surface);
  switch (block.type) {
    case 'paragraph':
      return new TextView('p', surface);
    case 'heading':
      return new TextView(block.tag, surface);
    case 'list':
      return new ListView(block, surface, createView);
    case 'code':
      return new CodeView(surface);
    case 'table':
      return new TableView(surface);
    case 'quote':
      return new ContainerView(block.alert ? createAlert(block.alert, surface) : create('blockquote'), createChild);
    case 'footnote':
      return new ContainerView(create('li'), createChild);
    case 'details':
      return new ContainerView(Object.assign(create('details'), { open: block.startsOpen }), createChild);
    case 'html':
      return new HtmlView(surface);
    case 'overflow':
      return new OverflowView(block, surface);
    default:
      return { element: create('hr'), update: () => undefined };
  }
}
