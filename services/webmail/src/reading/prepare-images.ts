const SVG = 'http://www.w3.org/2000/svg';
/** In pixels. Anything smaller is a spacer, a bullet or a beacon. */
const SMALLEST_SHOWN = { width: 40, height: 18 };

/**
 * A picture keeps the shape that the message gives it, however far it shrinks. One that is not loaded keeps its place as
 * a quiet box with its description, and never looks broken.
 */
export function prepareImages(content: HTMLElement): void {
  for (const image of content.querySelectorAll('img')) {
    const [width, height] = ['width', 'height'].map((name) => Number(image.getAttribute(name)?.replace(/px$/, '')));
    if (width && height) {
      image.style.aspectRatio = `${width} / ${height}`;
      image.style.height ||= 'auto';
      image.src ||= boxOf(width, height, image.alt);
    } else if (!image.src) image.replaceWith(image.alt);
  }
}

function boxOf(width: number, height: number, description: string): string {
  const label = Object.assign(document.createElement('p'), { textContent: description.replace(/\s+/g, ' ') }).innerHTML;
  const face = `<rect width="100%" height="100%" fill="#8b93a722"/><text x="50%" y="50%" dy="4" text-anchor="middle" font-family="sans-serif" font-size="12" fill="#70788c">${label}</text>`;
  const isShown = width >= SMALLEST_SHOWN.width && height >= SMALLEST_SHOWN.height;
  const svg = `<svg xmlns="${SVG}" width="${width}" height="${height}">${isShown ? face : ''}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`;
}
