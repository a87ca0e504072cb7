/** The users' CSV, as spreadsheets save it: any usual separator, any letter case, empty rows, a title above the header. */
import { readFile } from 'node:fs/promises';
import type { NewAccount } from '@postern/directory';
import { describeError, parseSize, PosternError } from '@postern/platform';
import { parse } from 'csv-parse/sync';

const SEPARATORS = [',', ';', '\t', '|'];
const COLUMN_NAMES: Record<string, string> = {
  email: 'address',
  emailaddress: 'address',
  fullname: 'name',
  displayname: 'name',
};

export async function readUsersFile(path: string): Promise<NewAccount[]> {
  const bytes = await readFile(path === '-' ? '/dev/stdin' : path).catch((error: unknown) => {
    throw badFile(`${path} cannot be read: ${describeError(error)}`);
  });
  const { header, rows } = findTable(bytes);
  return rows.flatMap(({ number, cells }) => {
    if (cells.every((cell) => cell.trim() === '')) return [];
    const source = `Row ${number}`;
    const cell = (name: string) => cells[header.indexOf(name)] ?? '';
    if (cells.some((text) => text.includes('\uFFFD')))
      throw badFile(`${source} is not UTF-8. Save the file as "CSV UTF-8".`);
    if (cells.slice(header.length).some((text) => text.trim() !== '')) {
      throw badFile(`${source} has more cells than the header. Put quotes around a value that holds the separator.`);
    }
    const quotaBytes = cell('quota').trim() === '' ? undefined : parseSize(cell('quota'));
    if (quotaBytes === null)
      throw badFile(`${source}: the quota ${JSON.stringify(cell('quota'))} is not a size such as 15GB.`);
    return {
      source,
      address: cell('address').trim(),
      password: cell('password'),
      name: cell('name').trim(),
      quotaBytes,
    };
  });
}

function findTable(bytes: Buffer) {
  let fault = 'The file has no header row with the columns "address" and "password".';
  for (const delimiter of SEPARATORS) {
    try {
      const records = parse(bytes, {
        delimiter,
        bom: true,
        relax_column_count: true,
        relax_quotes: true,
        record_delimiter: ['\r\n', '\n', '\r'],
      });
      const headers = records.map((cells) => cells.map(columnName));
      const at = headers.findIndex((names) => names.includes('address') && names.includes('password'));
      const header = headers[at];
      if (header) return { header, rows: records.map((cells, index) => ({ number: index + 1, cells })).slice(at + 1) };
    } catch (error) {
      fault = `The file is not valid CSV: ${describeError(error)}`;
    }
  }
  throw badFile(fault);
}

function columnName(heading: string): string {
  const name = heading.toLowerCase().replace(/[^a-z]/g, '');
  return Object.hasOwn(COLUMN_NAMES, name) ? (COLUMN_NAMES[name] ?? name) : name;
}

function badFile(message: string): PosternError {
  return new PosternError('badFile', message);
}
