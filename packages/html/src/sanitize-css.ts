/** CSS that loads nothing but allowed pictures, and cannot lay the message over the page around it. */
import { type ChildNode, CssSyntaxError, parse } from 'postcss';

type UrlOf = (given: string) => string | undefined;

const PROPERTY = new RegExp(
  `^(?:${[
    '(?:align|background|border|column|flex|font|grid|justify|list-style|margin|object|outline|overflow)(?:-[a-z-]+)?',
    '(?:padding|text|word)(?:-[a-z-]+)?',
    '(?:min-|max-)?(?:width|height)',
    'box-shadow|box-sizing|caption-side|clear|color|direction|display|empty-cells|float|gap|hyphens|letter-spacing',
    'line-height|opacity|order|row-gap|table-layout|vertical-align|visibility|white-space',
  ].join('|')})$`,
);
const FUNCTION = /^(?:|rgba?|hsla?|calc|min|max|clamp|minmax|repeat|(?:repeating-)?(?:linear|radial)-gradient)$/i;
const URL_VALUE = /(url\([^()]*\))/i;
/** Escapes and comments could spell a function, and the rest could end the declaration, the rule or the element. */
const UNSAFE = /[\\<{};@\0-\x08]|\/\*/;
const QUOTED = /"[^"\n\r\f]*"|'[^'\n\r\f]*'/g;

/** For a `style` attribute. */
export function sanitizeDeclarations(css: string, urlOf: UrlOf): string {
  // Taken one by one, since a browser passes over a broken declaration and mail has many.
  const declarations = css.split(/;(?!base64,)/).flatMap((text) => {
    const colon = text.indexOf(':');
    return colon < 0 ? [] : sanitizeDeclaration(text.slice(0, colon), text.slice(colon + 1), urlOf);
  });
  return declarations.join(';');
}

/** For a `style` element. A sheet that cannot be parsed is left out. */
export function sanitizeStyleSheet(css: string, urlOf: UrlOf): string {
  try {
    // With maps on, a comment could name a file for the parser to read.
    return sanitizeRules(parse(css.replace(/<!--|-->/g, ''), { map: false }).nodes, urlOf, true);
  } catch (error) {
    if (error instanceof CssSyntaxError) return '';
    throw error;
  }
}

function sanitizeRules(nodes: ChildNode[], urlOf: UrlOf, isTopLevel: boolean): string {
  const rules = nodes.map((node) => {
    if (node.type === 'atrule' && node.name.toLowerCase() === 'media' && isTopLevel && isInert(node.params)) {
      return `@media ${node.params}{${sanitizeRules(node.nodes ?? [], urlOf, false)}}`;
    }
    if (node.type !== 'rule' || !isInert(node.selector)) return '';
    const declarations = node.nodes.flatMap((child) =>
      child.type === 'decl'
        ? sanitizeDeclaration(child.prop, child.value + (child.important ? ' !important' : ''), urlOf)
        : [],
    );
    return declarations.length > 0 ? `${node.selector}{${declarations.join(';')}}` : '';
  });
  return rules.join('');
}

/** The declaration, or nothing. */
function sanitizeDeclaration(givenName: string, value: string, urlOf: UrlOf): string[] {
  const name = givenName.trim().toLowerCase();
  const pieces = value.trim().split(URL_VALUE);
  const rest = pieces.filter((_, index) => index % 2 === 0);
  const areFunctionsKnown = rest.every((text) => functionsIn(text).every((each) => FUNCTION.test(each)));
  if (!PROPERTY.test(name) || !rest.every(isInert) || !areFunctionsKnown) return [];
  return [`${name}:${pieces.map((piece, index) => (index % 2 === 0 ? piece : pictureOf(piece, urlOf))).join('')}`];
}

function functionsIn(text: string): string[] {
  const openings = text.split('(').slice(0, -1);
  return openings.map((before) => before.split(/[^\w-]/).at(-1) ?? '');
}

function pictureOf(token: string, urlOf: UrlOf): string {
  const given = token.slice('url('.length, -1).trim();
  const url = urlOf(given.replace(/^["']|["']$/g, ''));
  return url === undefined ? ' none' : ` url("${url.replace(/["\\<\s]/g, encodeURIComponent)}")`;
}

/** An open quote would make a browser read what follows differently than we do. */
function isInert(text: string): boolean {
  return !UNSAFE.test(text) && !/["']|url\(/i.test(text.replace(QUOTED, ''));
}
