export type { ImageSources } from './image-url.ts';
export { HTML_LIMITS, type SafeHtml, sanitizeHtml } from './sanitize-html.ts';
export { textToHtml } from './text-to-html.ts';
