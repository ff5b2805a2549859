/** `:hover`, but not as part of an escaped class name such as `md\:hover\:block`. */
export const HOVER = /(?<!\\):hover(?![\w\\-])/g;

const REVEALS =
  /^(display|visibility|opacity|pointer-events|(max-)?(height|width)|transform|translate|scale|clip|left|right|top|bottom|grid-template)/;

const SHOWS = /^(display|visibility|pointer-events|max-(height|width)|left|clip)/;

export interface HoverRule {
  rule: CSSStyleRule;
  /** Complete, also for a nested rule. */
  selector: string;
  /** It makes something appear, rather than fade or shift. */
  shows: boolean;
  /** The `@media` rules around and inside it. */
  media: MediaList[];
}

interface Scope {
  selector?: string;
  hoverRule?: CSSStyleRule;
  media: MediaList[];
}

function readableRules(sheet: CSSStyleSheet | null): CSSRuleList | undefined {
  try {
    return sheet?.cssRules;
  } catch {
    // A style sheet from another origin.
    return undefined;
  }
}

function collect(rules: CSSRuleList | undefined, outer: Scope, found: HoverRule[]): HoverRule[] {
  for (const rule of rules ?? []) {
    const { selectorText, style, media, cssRules, styleSheet } = rule as Partial<CSSStyleRule & CSSImportRule>;
    const scope = { ...outer, media: media ? [...outer.media, media] : outer.media };
    if (selectorText) {
      scope.selector = outer.selector
        ? selectorText.replace(/(?<!\\)&/g, () => `:is(${outer.selector})`)
        : selectorText;
      if (selectorText.search(HOVER) >= 0) scope.hoverRule = rule as CSSStyleRule;
    }
    if (scope.hoverRule && scope.selector && style && Array.from(style).some((name) => REVEALS.test(name))) {
      found.push({
        rule: scope.hoverRule,
        selector: scope.selector,
        shows: Array.from(style).some((name) => SHOWS.test(name)),
        media: scope.media,
      });
    }
    collect(styleSheet ? readableRules(styleSheet) : cssRules, scope, found);
  }
  return found;
}

const known = new WeakMap<CSSStyleSheet, { size: number; rules: HoverRule[] }>();

/** The rules of a document or shadow root that show, hide or move something on hover. */
export function hoverRules(root: DocumentOrShadowRoot): HoverRule[] {
  return [...root.styleSheets, ...root.adoptedStyleSheets].flatMap((sheet) => {
    const rules = readableRules(sheet);
    if (!rules) return [];
    if (known.get(sheet)?.size !== rules.length) {
      known.set(sheet, { size: rules.length, rules: collect(rules, { media: [] }, []) });
    }
    return known.get(sheet)?.rules ?? [];
  });
}
