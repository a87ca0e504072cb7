/** A stranger's HTML, reduced to what is known to run nothing and to load nothing unasked. */
import { Parser } from 'htmlparser2';
import sanitize, { type Attributes, type Tag } from 'sanitize-html';
import { absoluteUrl, type ImageSources, imageUrl } from './image-url.ts';
import { sanitizeDeclarations, sanitizeStyleSheet } from './sanitize-css.ts';

export const HTML_LIMITS = {
  characters: 8 * 2 ** 20,
  tags: 100_000,
  /** Attributes, entities and declarations together. */
  details: 300_000,
  depth: 1000,
  styleSheetCharacters: 2 ** 18,
};

export interface SafeHtml {
  /** A fragment, in which the message's `body` is a `div`. Links open in a new window, without a referrer. */
  html: string;
  /** The message's style sheets. Their selectors match anything, so they belong only in a frame of its own. */
  css: string;
  /** Whether the message names pictures on the web, shown or not. */
  hasRemoteImages: boolean;
}

const TAGS = `a abbr address article aside b bdi bdo big blockquote br caption center cite code col colgroup dd del details
  dfn div dl dt em figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr i img ins kbd li main mark nav ol p pre q rp rt
  ruby s samp section small span strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul var wbr`;
const ATTRIBUTES = `align alt background bgcolor border cellpadding cellspacing class color colspan dir face height hspace
  lang nowrap rowspan scope size span start style title type valign vspace width`;
/** These go with their content. Other unknown elements leave theirs. */
const HIDDEN_TAGS = 'iframe math noembed noframes object option script style svg template textarea title xml xmp';
const LINK_PROTOCOLS = ['https:', 'http:', 'mailto:', 'tel:'];

const RULES = {
  allowedTags: TAGS.split(/\s+/),
  allowedAttributes: { '*': ATTRIBUTES.split(/\s+/), a: ['href', 'target', 'rel'], img: ['src'] },
  nonTextTags: HIDDEN_TAGS.split(' '),
  allowedSchemes: ['https', 'http', 'mailto', 'tel', 'data', 'cid'],
  parseStyleAttributes: false,
};

class TooComplex extends Error {}

/** Null past `HTML_LIMITS`, which bound the time taken; show the message's text instead. */
export function sanitizeHtml(given: string, sources: ImageSources = {}): SafeHtml | null {
  const styleSheets = survey(given);
  if (!styleSheets) return null;

  let hasRemoteImages = false;
  const remote = (url: string) => {
    hasRemoteImages = true;
    return sources.remote?.(url);
  };
  const urlOf = (url: string) => imageUrl(url, { ...sources, remote });
  const transformTags = { '*': (name: string, attributes: Attributes) => transformTag(name, attributes, urlOf) };
  const html = sanitize(given, { ...RULES, transformTags });
  const css = styleSheets.map((sheet) => sanitizeStyleSheet(sheet, urlOf)).join('');
  return { html, css, hasRemoteImages };
}

/** The style sheets that fit, or null if the document is past a limit. */
function survey(html: string): string[] | null {
  if (html.length > HTML_LIMITS.characters) return null;
  if (hasMoreThan(HTML_LIMITS.tags, /</g, html) || hasMoreThan(HTML_LIMITS.details, /[=&;]/g, html)) return null;

  const sheets: string[] = [];
  let room = HTML_LIMITS.styleSheetCharacters;
  let depth = 0;
  let sheet: string | null = null;
  const parser = new Parser({
    onopentagname(name) {
      if (++depth > HTML_LIMITS.depth) throw new TooComplex();
      sheet = name === 'style' ? '' : null;
    },
    ontext(text) {
      if (sheet !== null) sheet += text;
    },
    onclosetag() {
      depth--;
      if (sheet !== null && (room -= sheet.length) >= 0) sheets.push(sheet);
      sheet = null;
    },
  });
  try {
    parser.end(html);
  } catch (error) {
    if (error instanceof TooComplex) return null;
    throw error;
  }
  return sheets;
}

function hasMoreThan(most: number, pattern: RegExp, text: string): boolean {
  return !text.matchAll(pattern).drop(most).next().done;
}

function transformTag(name: string, given: Attributes, urlOf: (url: string) => string | undefined): Tag {
  const { href, src, background, style = '', bgcolor, text, target: _target, rel: _rel, ...rest } = given;
  const isBody = name === 'body';
  const bodyColors = isBody ? `${bgcolor ? `background-color:${bgcolor};` : ''}${text ? `color:${text};` : ''}` : '';
  const link = name === 'a' && href ? absoluteUrl(href) : null;
  const checked = {
    style: sanitizeDeclarations(bodyColors + style, urlOf),
    bgcolor: isBody ? undefined : bgcolor,
    background: background && urlOf(background),
    src: name === 'img' && src ? urlOf(src) : undefined,
    ...(link &&
      LINK_PROTOCOLS.includes(link.protocol) && { href: link.href, target: '_blank', rel: 'noopener noreferrer' }),
  };
  for (const [attribute, value] of Object.entries(checked)) if (value) rest[attribute] = value;
  return { tagName: isBody ? 'div' : name, attribs: rest };
}
