const sheets = new Map<string, CSSStyleSheet>();

/** Gives an element its styles. All elements share one sheet, and no Content Security Policy minds it. */
export function adopt(root: ShadowRoot, styles: string): void {
  let sheet = sheets.get(styles);
  if (!sheet) {
    sheets.set(styles, (sheet = new CSSStyleSheet()));
    sheet.replaceSync(styles);
  }
  if (root.adoptedStyleSheets.length === 0) root.adoptedStyleSheets = [sheet];
}
