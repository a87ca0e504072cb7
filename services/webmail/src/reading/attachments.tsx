import { FileText } from 'lucide-react';
import { type Attachment, attachmentUrl } from '../server/messages.ts';
import { fileSize, withoutOverrides } from '../ui/format.ts';

const PICTURE = /^image\/(png|jpeg|gif|webp|avif)$/;

export function Attachments({ files }: { files: Attachment[] }) {
  if (files.length === 0) return null;
  return (
    <ul className="attachments" aria-label="Attachments">
      {files.map((file) => (
        <li key={file.blobId}>
          <a href={attachmentUrl(file)} download>
            {PICTURE.test(file.mimeType) ? (
              <img src={attachmentUrl(file)} alt="" loading="lazy" />
            ) : (
              <FileText size={22} />
            )}
            <span>
              <bdi>{withoutOverrides(file.filename || 'Attachment')}</bdi>
              <small>{fileSize(file.size)}</small>
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
