/** A letter's attachments, and the uploads that will become some. */
import { X } from 'lucide-react';
import { useState } from 'react';
import { useStore } from 'zustand';
import { messageOf } from '../server/http.ts';
import { upload } from '../server/jmap.ts';
import { fileNameOf } from '../server/messages.ts';
import { fileSize } from '../ui/format.ts';
import { IconButton } from '../ui/icon-button.tsx';
import type { DraftKeeper } from './draft-keeper.ts';

/** What most servers take. */
const MAX_BYTES = 25 * 2 ** 20;

interface Upload {
  file: File;
  share: number;
  stop: AbortController;
}

export function useUploads(keeper: DraftKeeper, onFault: (message: string) => void) {
  const [running, setRunning] = useState<Upload[]>([]);
  const attached = () => keeper.store.getState().letter.attachments;

  async function run(file: File): Promise<void> {
    const stop = new AbortController();
    const show = (share: number) =>
      setRunning((all) => all.map((each) => (each.stop === stop ? { ...each, share } : each)));
    setRunning((all) => [...all, { file, share: 0, stop }]);
    try {
      const blobId = await upload(file, show, stop.signal);
      const mimeType = file.type || 'application/octet-stream';
      keeper.edit({
        attachments: [...attached(), { blobId, filename: file.name, mimeType, size: file.size, contentId: null }],
      });
    } catch (error) {
      if (!stop.signal.aborted) onFault(`${file.name} was not attached. ${messageOf(error)}`);
    }
    setRunning((all) => all.filter((each) => each.stop !== stop));
  }

  function add(given: Iterable<File>): void {
    const files = [...given];
    const bytes = [...attached(), ...running.map(({ file }) => file), ...files].reduce(
      (sum, { size }) => sum + size,
      0,
    );
    if (bytes > MAX_BYTES)
      return onFault(`Attachments can have ${fileSize(MAX_BYTES)} together, and these have ${fileSize(bytes)}.`);
    for (const file of files) void run(file);
  }

  function requireFinished(): void {
    if (running.length > 0) throw new Error('Wait for the attachments to finish uploading, or remove them.');
  }

  return { running, add, requireFinished };
}

export function Files({ keeper, uploads }: { keeper: DraftKeeper; uploads: Upload[] }) {
  const attachments = useStore(keeper.store, ({ letter }) => letter.attachments);
  if (attachments.length + uploads.length === 0) return null;
  return (
    <ul className="files" aria-label="Attachments">
      {attachments.map((file, index) => {
        const name = fileNameOf(file);
        return (
          <li key={index}>
            <bdi>{name}</bdi> <small>{fileSize(file.size)}</small>
            <IconButton
              icon={X}
              label={`Remove ${name}`}
              onClick={() => keeper.edit({ attachments: attachments.toSpliced(index, 1) })}
            />
          </li>
        );
      })}
      {uploads.map(({ file, share, stop }, index) => (
        <li key={`upload ${index}`}>
          <bdi>{file.name}</bdi> <progress value={share} aria-label={`Uploading ${file.name}`} />
          <IconButton icon={X} label={`Remove ${file.name}`} onClick={() => stop.abort()} />
        </li>
      ))}
    </ul>
  );
}
