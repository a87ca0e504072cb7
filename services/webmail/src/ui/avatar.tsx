import type { Address } from '../server/types.ts';
import { nameOf } from './format.ts';

/** An initial, on a colour that the address decides. */
export function Avatar({ of }: { of: Address | undefined }) {
  const initial = /[\p{L}\p{N}]/u.exec(of ? nameOf(of) : '')?.[0] ?? '?';
  const hue = new TextEncoder().encode(of?.email.toLowerCase()).reduce((sum, byte) => (sum * 31 + byte) % 251, 0) + 140; // No yellows: this dark, they are brown.
  return (
    <span className="avatar" style={{ background: `oklch(0.5 0.11 ${hue})` }} data-initial={initial} aria-hidden />
  );
}
