/** The users' CSV, as spreadsheets save it: any usual separator, any letter case, empty rows, a title above the header. */
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { looksLikeHash, type NewAccount } from '@postern/directory';
import { describeError, parseSize, PosternError } from '@postern/platform';
import { parse } from 'csv-parse/sync';

const SEPARATORS = [',', ';', '\t', '|'];
const COLUMNS = {
  address: /^(e?mail|(e?mail)?address)$/,
  password: /^password$/,
  hash: /^(password)?hash$/,
  name: /^(full|display)?name$/,
  givenName: /^(first|given)name$/,
  familyName: /^(last|family|sur)name$/,
  quota: /^quota(in)?([kmgt]i?b|bytes)?$/,
  admin: /^(is)?admin$/,
  aliases: /^alias(es)?$/,
};
const SMALLEST_QUOTA_WITHOUT_UNIT = 2 ** 20;

type Column = keyof typeof COLUMNS;

export interface UsersFile {
  users: NewAccount[];
  /** Headings that mean nothing here. */
  ignored: string[];
}

export async function readUsersFile(path: string): Promise<UsersFile> {
  const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path)).catch((error: unknown) => {
    throw badFile(`${path} cannot be read: ${describeError(error)}`);
  });
  if (bytes.subarray(0, 4).equals(Buffer.from('PK\x03\x04')))
    throw badFile(`${path} is a workbook. Save it as CSV UTF-8.`);
  const { headings, rows } = findTable(bytes);
  const columns = headings.map(columnOf);
  const twice = columns.find((column, index) => column && columns.indexOf(column) !== index);
  if (twice) throw badFile(`Two columns hold the ${twice}. Remove one, or give it another heading.`);

  const users = rows
    .filter(({ cells }) => cells.some((cell) => cell.trim() !== ''))
    .map(({ number, cells }) => {
      try {
        return { source: `Row ${number}`, ...readRow(headings, cells) };
      } catch (error) {
        throw badFile(`Row ${number}: ${describeError(error)}`);
      }
    });
  if (users.length === 0) throw badFile('There are no users under the header row.');
  return { users, ignored: headings.filter((heading, index) => heading.trim() !== '' && !columns[index]) };
}

function readRow(headings: string[], cells: string[]): NewAccount {
  const placeOf = (column: Column) => headings.findIndex((heading) => columnOf(heading) === column);
  const cell = (column: Column) => cells[placeOf(column)] ?? '';
  if (cells.some((text) => text.includes('\uFFFD'))) throw badFile('This is not UTF-8. Save the file as "CSV UTF-8".');
  if (cells.some((text, index) => text.trim() !== '' && index >= headings.length))
    throw badFile('There are more cells than headings. Put quotes around a value that holds the separator.');

  const address = cell('address').trim();
  if (!address.includes('@')) throw badFile('There is no mail address. Remove the row if it is not a user.');

  return {
    address,
    ...readSecret(cell('password'), cell('hash').trim()),
    name: tidyName(cell('name')) || tidyName(`${cell('givenName')} ${cell('familyName')}`),
    quotaBytes: readQuota(cell('quota').trim(), headings[placeOf('quota')] ?? ''),
    isAdmin: readYesOrNo(cell('admin').trim()),
    aliases: cell('aliases').match(/[^\s,;|]+/g) ?? [],
  };
}

function tidyName(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

function readSecret(password: string, hash: string): { password: string; isHashed: boolean } {
  if (hash !== '' && password !== '') throw badFile('There is both a password and a hash. Give one.');
  if (hash !== '' || looksLikeHash(password)) return { password: hash || password, isHashed: true };
  if (password === '') throw badFile('The password is missing.');
  if (/^(\d[.,]\d+E\+\d\d|#NAME\?|#VALUE!|#REF!|#N\/A)$/.test(password))
    throw badFile('The spreadsheet took the password for a number or a formula. Format the column as text.');
  if (/^[*•]+$/.test(password)) throw badFile('The password was hidden by the export. Give a new one.');
  if (/\p{Cc}/u.test(password))
    throw badFile('The password holds a line break or another character that cannot be typed.');
  if (password !== password.trim())
    throw badFile('The password begins or ends with a space. Remove it, or set this one with `postern user set`.');
  return { password, isHashed: false };
}

/** The unit may be in the heading, as in "Quota (GB)". */
function readQuota(given: string, heading: string): number | undefined {
  if (given === '') return undefined;
  const text = withoutThousands(given.normalize('NFKC'));
  const unit = /^[\d.,]+$/.test(text) ? /[kmgt]i?b|bytes/i.exec(heading)?.[0].replace(/ytes/i, '') : '';
  if (/^[1-9]\d{0,2}[.,]\d{3}(?!\d)/.test(text))
    throw badFile(`The quota ${JSON.stringify(text)} can be read in two ways. Write it without a thousands separator.`);
  const bytes = parseSize(text.replace(',', '.') + (unit ?? ''));
  if (bytes === null || (unit === undefined && bytes < SMALLEST_QUOTA_WITHOUT_UNIT))
    throw badFile(`The quota ${JSON.stringify(text)} is not a size such as 15GB.`);
  if (bytes === 0) throw badFile('A quota of 0 would refuse all mail. Leave the cell empty for the default.');
  return bytes;
}

/** Thousands are told for certain by a space, by a second separator, or by a decimal sign of the other kind. */
function withoutThousands(text: string): string {
  const digitsOf = (grouped: string) => grouped.replace(/[.,]/g, '');
  return text
    .replace(/(?<=\d)[ '’](?=\d{3})/g, '') // 1 536
    .replace(/^\d{1,3}([.,])\d{3}(\1\d{3})*(?=(?!\1)[.,]\d)/, digitsOf) // 1.536,0
    .replace(/^\d{1,3}([.,])\d{3}(\1\d{3})+(?!\d)/, digitsOf); // 1.572.864
}

function readYesOrNo(text: string): boolean {
  if (/^(y(es)?|true|1|x)$/i.test(text)) return true;
  if (/^(no?|false|0|)$/i.test(text)) return false;
  throw badFile(`${JSON.stringify(text)} in the column "admin" is neither yes nor no.`);
}

function findTable(bytes: Buffer) {
  let fault = 'The file has no header row with the columns "address" and "password". It must be UTF-8 text.';
  for (const delimiter of SEPARATORS) {
    try {
      const records = recordsOf(bytes, [delimiter]);
      const at = records.findIndex(isHeader);
      const headings = records[at];
      if (!headings) continue;
      // Where a space follows each separator, it is no part of the values.
      const isSpaced = headings.slice(1).every((heading) => heading.startsWith(' '));
      const tidied = isSpaced ? recordsOf(bytes, [`${delimiter} `, delimiter]) : records;
      const rows = tidied.map((cells, index) => ({ number: index + 1, cells }));
      return { headings, rows: rows.slice(at + 1).filter(({ cells }) => !isHeader(cells)) };
    } catch (error) {
      // The parser's own message may quote a password.
      const line = /line (\d+)/.exec(describeError(error))?.[1];
      fault = `The file is not valid CSV: a quote that opens on or before line ${line} is never closed.`;
    }
  }
  throw badFile(fault);
}

function recordsOf(bytes: Buffer, delimiter: string[]): string[][] {
  const leniency = { relax_column_count: true, relax_quotes: true };
  return parse(bytes, { ...leniency, delimiter, bom: true, record_delimiter: ['\r\n', '\n', '\r'] });
}

function isHeader(cells: string[]): boolean {
  const columns = cells.map(columnOf);
  return columns.includes('address') && (columns.includes('password') || columns.includes('hash'));
}

function columnOf(heading: string): string | undefined {
  const name = heading.toLowerCase().replace(/\[required\]|[^a-z@]/g, '');
  return Object.entries(COLUMNS).find(([, pattern]) => pattern.test(name))?.[0];
}

function badFile(message: string): PosternError {
  return new PosternError('badFile', message);
}
