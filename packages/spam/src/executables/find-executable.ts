/** Finds a program among a message's attachments, by its name or its first bytes, also within zip files and attached mail. */
import { decodeBody, decodeBodyUpTo, leaves, parseAttached, type Part } from '@postern/mime';
import { isZip, zipEntries } from './zip-entries.ts';

/** What Windows runs when it is opened. Scripts for Unix do not run without being made executable, and are let through. */
const PROGRAM_NAME =
  /\.(?:appx|bat|chm|cmd|com|cpl|dll|exe|hta|jar|js|jse|lnk|msc|msi|msix|msp|pif|ps1|reg|scr|sct|vbe|vbs|wsc|wsf|wsh|xll)$/i;
/** Part of any web page or source tree, and so no reason to refuse an archive of many files. */
const SOURCE_NAME = /\.js$/i;
const FEW_FILES = 10;
/** Windows, Linux and macOS. */
const PROGRAM_OPENING = /^(?:MZ.{0,62}\0|\x7fELF|[\xce\xcf]\xfa\xed\xfe)/s;

const OPENING_BYTES = 512;
const LIMITS = { nesting: 5, files: 50_000, openedFiles: 1000, innerZips: 1000, inflatedBytes: 64 * 2 ** 20 };
const UNCHECKABLE = 'an archive that is too deeply nested or too large to be checked';

type Budget = Omit<typeof LIMITS, 'nesting'>;

/** What was found, in words. */
export function findExecutable(message: Part): string | undefined {
  return searchMessage(message, { ...LIMITS });
}

function searchMessage(message: Part, budget: Budget): string | undefined {
  // Each attached message has the parser's limit on parts to itself.
  const parts = leaves(message);
  if ((budget.files -= parts.length) < 0) return UNCHECKABLE;
  for (const part of parts) {
    const attached = parseAttached(part);
    if (attached && (budget.inflatedBytes -= attached.raw === part.raw ? 0 : attached.raw.length) < 0)
      return UNCHECKABLE;
    const found = attached ? searchMessage(attached, budget) : searchPart(part, budget);
    if (found) return found;
  }
  return undefined;
}

function searchPart(part: Part, budget: Budget): string | undefined {
  const isText = part.type.startsWith('text/');
  if (isText && part.filename === null) return undefined;
  const name = part.filename ?? '';
  const opening = decodeBodyUpTo(part, Math.min(part.end, part.bodyStart + OPENING_BYTES));
  // Reports and zone files are named after domains.
  const isNamedForDomain = isText && /\.com$/i.test(name);
  if ((hasProgramName(name) && !isNamedForDomain) || opensAsProgram(opening)) return described(name);
  return isZip(opening) || /\.zip$/i.test(name) ? searchZip(decodeBody(part), budget, 1) : undefined;
}

function searchZip(zip: Buffer, budget: Budget, depth: number): string | undefined {
  const entries = zipEntries(zip)
    .take(LIMITS.files + 1)
    .toArray();
  if (depth > LIMITS.nesting || (budget.files -= entries.length) < 0) return UNCHECKABLE;
  for (const entry of entries) {
    const { name } = entry;
    if (hasProgramName(name) && !(SOURCE_NAME.test(name) && entries.length > FEW_FILES)) return described(name);
    const isNamedZip = /\.zip$/i.test(name);
    if (isNamedZip && --budget.innerZips < 0) return UNCHECKABLE;
    if (!isNamedZip && --budget.openedFiles < 0) continue;

    const opening = entry.read(OPENING_BYTES, LIMITS.inflatedBytes) ?? Buffer.alloc(0);
    if (opensAsProgram(opening)) return described(name);
    if ((budget.inflatedBytes -= opening.length) < 0) return UNCHECKABLE;
    if (!isZip(opening)) continue;
    const inner = entry.read(Infinity, budget.inflatedBytes + 1);
    if (!inner || (budget.inflatedBytes -= inner.length) < 0) return UNCHECKABLE;
    const found = searchZip(inner, budget, depth + 1);
    if (found) return found;
  }
  return undefined;
}

/** Windows drops dots and spaces at the end of a name. */
function hasProgramName(name: string): boolean {
  let end = name.length;
  while (/[\s.\0]/.test(name[end - 1] ?? 'x')) end--;
  return PROGRAM_NAME.test(name.slice(0, end));
}

function opensAsProgram(opening: Buffer): boolean {
  return PROGRAM_OPENING.test(opening.toString('latin1', 0, 65));
}

function described(name: string): string {
  return `an executable file${name === '' ? '' : ` (${name.slice(-100)})`}`;
}
