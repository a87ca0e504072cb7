import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Catalogue } from './catalogue.ts';
import { DELETED, flagsOfLetters, MAILDIR_LETTERS } from './flags.ts';
import { toWireForm } from './line-ends.ts';
import type { Manifest } from './manifest.ts';
import type { Filing } from './model.ts';

export const KEYWORDS_FILE = 'dovecot-keywords';
/** Copies that have passed through Windows have another character for the colon. */
const INFO = /[:;!\uf022\uf03a]2,([A-Za-z]*)$/;

export function isMaildir(directory: string): boolean {
  return ['cur', 'new'].some((name) => statSync(join(directory, name), { throwIfNoEntry: false })?.isDirectory());
}

/** Enters the messages of one Maildir folder. Those in tmp/ were never delivered. */
export function listMaildir(catalogue: Catalogue, directory: string, home: Filing, manifest?: Manifest): void {
  const spelling = { ...MAILDIR_LETTERS, ...readKeywordLetters(catalogue, directory) };
  for (const part of [join(directory, 'cur'), join(directory, 'new')]) {
    if (!catalogue.look(part)?.isDirectory()) continue;
    for (const name of readdirSync(part).toSorted()) {
      const path = join(part, name);
      const stats = catalogue.look(path);
      if (name.startsWith('.') || !stats) continue;
      if (!stats.isFile()) {
        catalogue.skip(path, 'It is not a file, as all in cur/ and new/ must be. Import it by itself.');
        continue;
      }
      const interpret = (bytes: Buffer) => {
        const flags = flagsOfLetters(spelling, INFO.exec(name)?.[1] ?? '');
        const extra = manifest?.files[name.replace(INFO, '')];
        return {
          raw: extra?.isExact ? bytes : toWireForm(bytes),
          keywords: [...flags.filter((flag) => flag !== DELETED), ...(extra?.keywords ?? [])],
          folders: [{ ...home, isDeleted: flags.includes(DELETED) }],
        };
      };
      catalogue.add({ path, interpret }, 0, stats.size, arrivalOf(name, stats.mtimeMs));
    }
  }
}

/** Copying a file can move its time later, and copying between servers the time in its name, so the earlier is right. */
function arrivalOf(name: string, modifiedAt: number): number {
  const namedAt = Number(/^\d{9,10}(?=\D)/.exec(name)?.[0] ?? Infinity) * 1000;
  return modifiedAt < namedAt + 1000 ? modifiedAt : namedAt;
}

/** Dovecot numbers a folder's keywords from 0, and writes them in file names as a to z. */
function readKeywordLetters(catalogue: Catalogue, directory: string): Record<string, string> {
  const path = join(directory, KEYWORDS_FILE);
  const lines = catalogue.look(path)?.isFile() ? [...readFileSync(path, 'utf8').matchAll(/^(\d+) (\S+)/gm)] : [];
  return Object.fromEntries(lines.map(([, number, keyword = '']) => [keywordLetter(Number(number)), keyword]));
}

export function keywordLetter(number: number): string {
  return String.fromCharCode(0x61 + number);
}
