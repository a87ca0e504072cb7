import { Download, EllipsisVertical, Forward, ImageOff, Reply, ReplyAll, Star } from 'lucide-react';
import { useState } from 'react';
import { setKeyword } from '../mail/actions.tsx';
import { useMail } from '../mail/store.ts';
import { withRole } from '../mail/views.ts';
import { downloadUrl } from '../server/jmap.ts';
import { attachmentUrl, type Message, withInlineImages } from '../server/messages.ts';
import type { Email } from '../server/types.ts';
import { Avatar } from '../ui/avatar.tsx';
import { fullDate, nameOf, shortDate, tidyPreview, withoutOverrides } from '../ui/format.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Menu, MenuItem } from '../ui/menu.tsx';
import { Loaded } from '../ui/states.tsx';
import { useLoad } from '../ui/use-load.ts';
import { answer, editDraft } from '../writing/composers.ts';
import { Attachments } from './attachments.tsx';
import { DeliveryState } from './delivery-state.tsx';
import { loadReading } from './load-reading.ts';
import { MessageFrame } from './message-frame.tsx';
import { PlainText } from './plain-text.tsx';
import { Provenance, SpamReasons } from './provenance.tsx';
import { Unsubscribe } from './unsubscribe.tsx';

interface Props {
  email: Email;
  isOpen: boolean;
  toggle: () => void;
}

export function MessageCard({ email, isOpen, toggle }: Props) {
  const isDraft = Boolean(email.keywords.$draft);
  if (isOpen && !isDraft) return <OpenMessage email={email} toggle={toggle} />;
  const [author] = email.from ?? [];
  return (
    <button
      className="message closed"
      aria-expanded={isDraft ? undefined : false}
      onClick={isDraft ? () => editDraft(email.id) : toggle}
    >
      <Avatar of={author} />
      <span className="message-who">
        {isDraft ? (
          <span className="draft-mark">Draft</span>
        ) : (
          <bdi className="message-name">{author ? nameOf(author) : '(unknown)'}</bdi>
        )}
        <bdi className="message-preview">{tidyPreview(email.preview)}</bdi>
      </span>
      <time dateTime={email.receivedAt}>{shortDate(email.receivedAt)}</time>
    </button>
  );
}

function OpenMessage({ email, toggle }: Omit<Props, 'isOpen'>) {
  const [showsImages, setShowsImages] = useState(false);
  const load = useLoad(() => loadReading(email.id, showsImages), showsImages);
  const isIn = (role: string) => (withRole(useMail.getState().mailboxes, role)?.id ?? '') in email.mailboxIds;
  const [author] = email.from ?? [];
  const name = author ? nameOf(author) : '(unknown)';
  const isStarred = Boolean(email.keywords.$flagged);
  const toggleStar = () => setKeyword([email], '$flagged', !isStarred);
  const download = () =>
    load.value && location.assign(downloadUrl(load.value.message.blobId, 'message.eml', 'message/rfc822'));

  return (
    <article className="message" aria-label={`Message from ${name}`}>
      <div className="message-head">
        <Avatar of={author} />
        <div className="message-from">
          <button className="message-name" aria-expanded onClick={toggle}>
            <bdi>{name}</bdi>
          </button>
          {author?.name && <bdi className="message-address wide-only">{withoutOverrides(author.email)}</bdi>}
          {load.value && !isIn('junk') && <Unsubscribe reading={load.value} />}
        </div>
        <time dateTime={email.receivedAt} className="wide-only">
          {fullDate(email.receivedAt)}
        </time>
        <time dateTime={email.receivedAt} className="narrow-only">
          {shortDate(email.receivedAt)}
        </time>
        <IconButton
          icon={Star}
          label="Star this message"
          className="star wide-only"
          aria-pressed={isStarred}
          onClick={toggleStar}
        />
        <IconButton
          icon={Reply}
          label="Reply to this message"
          className="reply"
          onClick={() => answer(email.id, 'reply')}
        />
        <Menu label="More" face={<EllipsisVertical size={18} />}>
          <MenuItem icon={Reply} onSelect={() => answer(email.id, 'reply')}>
            Reply
          </MenuItem>
          <MenuItem icon={ReplyAll} onSelect={() => answer(email.id, 'replyAll')}>
            Reply all
          </MenuItem>
          <MenuItem icon={Forward} onSelect={() => answer(email.id, 'forward')}>
            Forward
          </MenuItem>
          <MenuItem icon={Star} onSelect={toggleStar}>
            {isStarred ? 'Remove star' : 'Add star'}
          </MenuItem>
          <MenuItem icon={Download} onSelect={download}>
            Download original
          </MenuItem>
        </Menu>
        {load.value && <Provenance reading={load.value} />}
      </div>
      <div className="message-content">
        {isIn('sent') && <DeliveryState emailId={email.id} />}
        <Loaded load={load}>
          {({ message, verdict }) => (
            <>
              {isIn('junk') && <SpamReasons verdict={verdict} threadId={email.threadId} />}
              {message.hasRemoteImages && !showsImages && (
                <p className="notice">
                  <ImageOff size={17} />
                  <span>Images are hidden, so the sender cannot tell that you read this.</span>
                  <button className="link" onClick={() => setShowsImages(true)}>
                    Show images
                  </button>
                </p>
              )}
              <Body message={message} showsImages={showsImages} />
            </>
          )}
        </Loaded>
      </div>
    </article>
  );
}

function Body({ message, showsImages }: { message: Message; showsImages: boolean }) {
  const { html, images } = withInlineImages(message, attachmentUrl);
  const frame = { html, css: message.bodyCss, showsImages, foldsQuotes: !/^fwd?:/i.test(message.subject) };
  return (
    <>
      {message.bodyHtml === null ? <PlainText text={message.bodyText} /> : <MessageFrame {...frame} />}
      {message.isTruncated && (
        <p className="notice">This message is cut short. Download the original to see all of it.</p>
      )}
      <Attachments files={message.attachments.filter((file) => !images.has(file))} />
    </>
  );
}
