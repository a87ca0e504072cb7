/** What can be said of a message whoever it is for. Pure, and bounded in cost. */
import type { Part, Summary } from '@postern/mime';
import { type Proof, proofFor, senderOf } from './authentication.ts';
import { bodyTexts } from './body-texts.ts';
import { featuresOf } from './classifier/features.ts';
import type { Model } from './classifier/model.ts';
import { JUNK_SCORE, type Reason, reason, scoreOf } from './reasons.ts';
import { checkBulkSender, isBulk, isMarketing } from './rules/bulk-mail.ts';
import { type Author, authorOf, checkAuthor } from './rules/check-author.ts';
import { checkLinks } from './rules/check-links.ts';
import type { Locals } from './rules/locals.ts';

/** All that the site knows, at one moment. */
export interface Knowledge {
  locals: Locals;
  /** Only once it has learnt enough. */
  model: Model | undefined;
  /** Points for each sender that has a bad name. */
  reputation: ReadonlyMap<string, number>;
}

/** What the edge learnt. For a message in a file, nothing. */
export interface Origin {
  dmarc?: string;
  isQuarantined?: boolean;
  isFromStranger?: boolean;
  proof?: Proof;
  findings?: Reason[];
}

export interface Examination {
  author: Author;
  proof: Proof;
  sender: string | null;
  reasons: Reason[];
  isPromotion: boolean;
  /** Present if the classifier had a say. */
  features: Int32Array | undefined;
}

const POINTS_PER_MARGIN = 10;
const WEIGHT_OF_INNOCENCE = 0.03;

export function examine(
  { locals, model, reputation }: Knowledge,
  message: Part,
  summary: Pick<Summary, 'from' | 'subject' | 'inReplyTo'>,
  { dmarc, isQuarantined, isFromStranger, proof: given = {}, findings = [] }: Origin = {},
): Examination {
  const author = authorOf(summary.from);
  const proof = proofFor(author.domain, given);
  const sender = senderOf(proof, author.email);
  const texts = bodyTexts(message, model ? 'text/' : 'text/html');
  const isBulkMail = isBulk(message);
  const reasons = [
    ...findings,
    ...checkAuthor(author, locals),
    ...checkLinks(texts, locals.lookalikes, proof.isAligned ? proof.domain : undefined),
    ...(isBulkMail ? checkBulkSender(message, dmarc) : []),
  ];
  if (isQuarantined) reasons.push(reason('quarantined'));
  if (isFromStranger && locals.domains.has(author.domain) && !proof.isAligned && dmarc !== 'temperror') {
    reasons.push(reason('forgedLocalSender', author.domain));
  }
  const badName = reputation.get(sender ?? '');
  if (sender && badName) reasons.push(reason('reputation', sender, badName));

  const features = model && featuresOf(message, texts);
  if (model && features) reasons.push(reason('classifier', '', classifierPoints(model, features, reasons)));
  return { author, proof, sender, reasons, isPromotion: isBulkMail && isMarketing(message, summary), features };
}

/** Looking like good mail cancels slight faults. It hardly counts against the rest, since phishing copies good mail. */
function classifierPoints(model: Model, features: Int32Array, others: Reason[]): number {
  const slight = scoreOf(others.filter(({ code, score }) => score <= 1 || code === 'bulkUnaligned'));
  const together = JUNK_SCORE + POINTS_PER_MARGIN * (model.margin(features) - model.threshold) + slight;
  return (together < 0 ? WEIGHT_OF_INNOCENCE * together : together) - slight;
}
