import { unescape } from 'node:querystring';

/** Where the pictures of a message come from. One that gets no URL is left out. */
export interface ImageSources {
  /** For a part of the message, named by its Content-ID (RFC 2392). */
  inline?(cid: string): string | undefined;
  /** For a picture on the web, whose loading tells the sender that the message was read. */
  remote?(url: string): string | undefined;
}

const EMBEDDED = /^data:image\/(?:png|gif|jpe?g|webp|avif|bmp);base64,[\w+/=\s]*$/i;

export function imageUrl(given: string, sources: ImageSources): string | undefined {
  const text = given.trim();
  if (EMBEDDED.test(text)) return text.replace(/\s+/g, '');
  if (/^cid:/i.test(text)) return sources.inline?.(text.slice(4)) ?? sources.inline?.(unescape(text.slice(4)));
  const url = absoluteUrl(text);
  return url?.protocol === 'https:' || url?.protocol === 'http:' ? sources.remote?.(url.href) : undefined;
}

/** A relative URL would point into the application that shows the message. */
export function absoluteUrl(text: string): URL | null {
  return URL.parse(text.replace(/^\s*\/\//, 'https://'));
}
