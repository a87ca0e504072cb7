import {
  CalendarDays,
  File,
  FileArchive,
  FileSpreadsheet,
  FileText,
  type LucideIcon,
  Mail,
  Presentation,
} from 'lucide-react';
import type { MouseEvent } from 'react';
import { tinted } from '../mail/label-chips.tsx';
import { type Attachment, attachmentUrl, fileNameOf } from '../server/messages.ts';
import { showDialog } from '../ui/dialog.tsx';
import { fileSize } from '../ui/format.ts';

const PICTURE = /^image\/(png|jpeg|gif|webp|avif)$/;
const LOOKS: [name: RegExp, icon: LucideIcon, color: string][] = [
  [/\.pdf$/i, FileText, '#dc3f4a'],
  [/\.(docx?|odt|rtf|txt|md)$/i, FileText, '#3b74e8'],
  [/\.(xlsx?|ods|csv)$/i, FileSpreadsheet, '#2f9e55'],
  [/\.(pptx?|odp)$/i, Presentation, '#e8742c'],
  [/\.(zip|gz|tgz|7z|rar|xz|bz2)$/i, FileArchive, '#8a56dd'],
  [/\.ics$/i, CalendarDays, '#0e9aa7'],
  [/\.eml$/i, Mail, '#3b74e8'],
];

export function Attachments({ files }: { files: Attachment[] }) {
  if (files.length === 0) return null;
  return (
    <ul className="attachments" aria-label="Attachments">
      {files.map((file) => (
        <li key={file.blobId}>
          <Card file={file} />
        </li>
      ))}
    </ul>
  );
}

/** A picture opens; any other file is downloaded. */
function Card({ file }: { file: Attachment }) {
  const [name, url] = [fileNameOf(file), attachmentUrl(file)];
  const isPicture = PICTURE.test(file.mimeType);
  const [, Icon = File, color = null] = LOOKS.find(([pattern]) => pattern.test(name)) ?? [];

  function show(event: MouseEvent): void {
    event.preventDefault();
    const content = (
      <div className="form picture">
        <img src={url} alt={name} />
        <a className="button" href={url} download>
          Download
        </a>
      </div>
    );
    showDialog({ title: name, content, isWide: true });
  }

  return (
    <a href={url} title={name} download style={tinted(color)} onClick={isPicture ? show : undefined}>
      {isPicture ? <img src={url} alt="" loading="lazy" /> : <Icon />}
      <span>
        <bdi>{name}</bdi>
        <small>{fileSize(file.size)}</small>
      </span>
    </a>
  );
}
