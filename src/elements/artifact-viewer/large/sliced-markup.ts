// Sanitises a large page a slice at a time. Each slice is checked inside copies of its ancestors, so in its true context.
import type { ImagePermissions } from '../../../security/image-policy.js';
import { type InertMarkup, inertMarkup } from '../../../security/inert-frame.js';
import { trustedHtml } from '../../../security/trusted-html.js';
import type { Pace } from './pace.js';
import { groupLongRuns, runsOf, sizeOf, SLICE_SIZE } from './runs.js';

/** Elements whose content is parsed as that of any other, so that it can be cut between any two children. */
const PLAIN =
  'body, div, main, section, article, aside, header, footer, nav, figure, details, blockquote, center, form, p, pre, code, span, ul, ol, li, dl, table, tbody, tr, td, svg, g';

/** As `inertMarkup`, in short tasks. Long runs of blocks come back in groups that are laid out only near the view. */
export async function slicedMarkup(content: string, permissions: ImagePermissions, pace: Pace): Promise<InertMarkup> {
  const root = new DOMParser().parseFromString(trustedHtml(content), 'text/html').documentElement;
  await pace(true);
  await groupLongRuns(root, pace);
  const whole: InertMarkup = { markup: '', blockedImages: [], remoteImages: [] };

  const cleanIn = (ancestors: Element[], nodes: Node[]): InertMarkup => {
    const [copy] = ancestors.reduceRight((children, ancestor) => {
      const parent = ancestor.cloneNode() as Element;
      parent.append(...children);
      return [parent];
    }, nodes);
    return inertMarkup(copy as Node, permissions);
  };

  /** `around` is what the sanitiser writes before and after the content of the last ancestor. */
  const addContent = async (ancestors: Element[], around: [string, string]): Promise<void> => {
    const [before, after] = around;
    for (const run of runsOf(ancestors.at(-1) as Element)) {
      await pace();
      const [first] = run;
      const isSplit = first instanceof Element && sizeOf(first) > SLICE_SIZE && first.matches(PLAIN);
      const { markup, blockedImages, remoteImages } = cleanIn(ancestors, isSplit ? [first.cloneNode()] : run);
      // Otherwise the sanitiser has removed an ancestor, and what is in it goes too.
      if (!markup.startsWith(before) || !markup.endsWith(after)) continue;
      const own = markup.slice(before.length, markup.length - after.length);
      if (isSplit) {
        const endTag = `</${first.localName}>`;
        if (!own.endsWith(endTag)) continue;
        const startTag = own.slice(0, -endTag.length);
        whole.markup += startTag;
        await addContent([...ancestors, first], [before + startTag, endTag + after]);
        whole.markup += endTag;
      } else whole.markup += own;
      whole.blockedImages.push(...blockedImages);
      whole.remoteImages.push(...remoteImages);
    }
  };

  await addContent([root], ['', '']);
  return whole;
}
