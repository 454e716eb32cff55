import type { MermaidConfig } from 'mermaid';
import type { Look } from '../../toolkit/content.js';

/** Mermaid's variables for a look. It derives those that are not named here. */
function variablesFor(look: Look): Record<string, string | number | string[]> {
  const { background, surface, fill, border, borderStrong, text, textMuted, accent, accentSoft, series, tints } = look;
  const byValue: [value: string | number | string[], names: string][] = [
    [background, 'background edgeLabelBackground rowBkg altSectionBkgColor quadrant2Fill quadrant4Fill'],
    [surface, 'tertiaryColor clusterBkg rowAltBkg excludeBkgColor quadrant1Fill quadrant3Fill'],
    [fill, 'secondaryColor badgeBkg doneTaskBkgColor'],
    [border, 'tertiaryBorderColor clusterBorder gridColor'],
    [borderStrong, 'secondaryBorderColor mutedBorder doneTaskBorderColor'],
    [text, 'primaryTextColor secondaryTextColor tertiaryTextColor noteTextColor badgeTextColor'],
    [text, 'textColor nodeTextColor titleColor taskTextDarkColor'],
    [textMuted, 'lineColor'],
    [accent, 'primaryBorderColor nodeBorder calloutBorder activeTaskBorderColor'],
    [accentSoft, 'primaryColor mainBkg'],
    [tints[0] ?? accentSoft, 'activeTaskBkgColor'],
    [look.warning, 'noteBorderColor'],
    [look.warningSoft, 'noteBkgColor'],
    [look.danger, 'errorTextColor critBorderColor todayLineColor'],
    [look.dangerSoft, 'errorBkgColor critBkgColor'],
    [series, 'borderColorArray plotColorArray cScaleInv git'],
    [tints, 'cScale'],
    [[...tints, ...tints.slice(0, 8)], 'seriesColorArray'],
    [series.map(() => surface), 'bkgColorArray'],
    [series.map(() => background), 'gitBranchLabel gitInv'],
    [look.font, 'fontFamily'],
    ['none', 'dropShadow'],
    [1, 'strokeWidth'],
    [8, 'nodePaddingY'],
  ];
  return Object.fromEntries(byValue.flatMap(([value, names]) => names.split(' ').map((name) => [name, value])));
}

export const configFor = (look: Look): MermaidConfig => ({
  theme: look.isDark ? 'dark' : 'default',
  themeVariables: variablesFor(look),
  journey: { actorColours: look.series },
  // Closer than Mermaid's own, so that more fits in a conversation at full size.
  flowchart: { nodeSpacing: 32, rankSpacing: 24, minNodeWidth: 48 },
  sequence: { width: 110, diagramMarginX: 8 },
});
