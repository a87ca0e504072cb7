/** What an export knows and its format cannot say. Other programs ignore it. */
import { existsSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { describeError, PosternError } from '@postern/platform';
import { z } from 'zod';

export const MAILDIR_MANIFEST = 'postern-folders.json';
export const MBOX_MANIFEST_SUFFIX = '.folders.json';

const manifestSchema = z.object({
  folders: z.array(
    z.object({
      path: z.array(z.string()).min(1),
      role: z.string().nullish(),
      sortOrder: z.int().min(0).optional(),
      isSubscribed: z.boolean().optional(),
      color: z.string().nullish(),
      /** In a Maildir. */
      directory: z.string().optional(),
    }),
  ),
  /** By Maildir file name: keywords past a folder's 26 letters, and whether bare LFs are the message's own. */
  files: z.record(z.string(), z.object({ keywords: z.array(z.string()), isExact: z.boolean() })).default({}),
});

export type Manifest = z.output<typeof manifestSchema>;

export function readManifest(path: string): Manifest | undefined {
  if (!existsSync(path)) return undefined;
  try {
    return manifestSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch (error) {
    const cure = 'Remove it to import by the names of the folders alone.';
    throw new PosternError('badFile', `${path} is damaged (${describeError(error)}). ${cure}`);
  }
}

export function writeManifest(path: string, manifest: Manifest): Promise<void> {
  return writeFile(path, JSON.stringify(manifest, null, 2), { mode: 0o600, flush: true });
}
