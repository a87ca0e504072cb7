/** Reads what the operator gives a command. */
import { text } from 'node:stream/consumers';
import { parseQuota } from '@postern/platform';
import { InvalidArgumentError } from 'commander';

/** Without the line end that `echo` adds. */
export async function readPassword(): Promise<string> {
  return (await text(process.stdin)).replace(/\r?\n$/, '');
}

export function quotaArgument(value: string): number {
  const bytes = parseQuota(value);
  if (bytes === null) throw new InvalidArgumentError('Use a size above 0 with its unit, such as 500MB or 15GB.');
  return bytes;
}

export function countArgument(value: string): number {
  if (!/^[1-9]\d{0,14}$/.test(value)) throw new InvalidArgumentError('Use a whole number from 1 up.');
  return Number(value);
}

export function shardArgument(value: string): number {
  if (!/^\d{1,4}$/.test(value)) throw new InvalidArgumentError('Use the number of a shard, from `postern shard list`.');
  return Number(value);
}
