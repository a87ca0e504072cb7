/** Every reason for a verdict: a stable code, its usual points, and its words for the user. docs/spam.md lists them. */

/** From this many points on, a message goes to Junk. */
export const JUNK_SCORE = 5;

type Entry = [points: number, words: (detail: string, points: number) => string];

const REASONS = {
  quarantined: [10, () => 'The message is not from the domain that it names, which asks that such mail be held back.'],
  unauthenticated: [1, () => 'Nothing proves which domain sent the message.'],
  spfFailed: [1.5, () => "The sender's domain does not allow the server that sent the message."],
  forgedLocalSender: [2, (domain) => `The message claims to be from ${domain}, but came from outside without proof.`],
  noReverseDns: [1, () => 'The sending server has no name in DNS.'],
  earlyTalker: [2.5, () => 'The sending server did not wait its turn, as spam programs do not.'],
  blocklisted: [4, (zone) => `The sending server is on the blocklist ${zone}.`],
  rspamd: [0, (symbols) => `The spam scanner found: ${symbols}.`],

  lookalikeDomain: [5, (domain) => `The sender's domain is made to look like ${domain}.`],
  similarDomain: [3, (domain) => `The sender's domain is one letter away from ${domain}.`],
  colleagueName: [4, () => "The message bears a colleague's name, but comes from an address elsewhere."],
  addressInName: [3, (domain) => `The sender's name shows an address at ${domain}, which is not where it is from.`],
  hiddenLink: [4, (domain) => `A link that reads as ${domain} leads somewhere else.`],
  lookalikeLink: [4, (domain) => `A link leads to a site that is made to look like ${domain}.`],
  bulkUnaligned: [2, () => 'This is bulk mail, but its sender does not pass DMARC.'],
  bulkWithoutOneClick: [1, () => 'This is bulk mail, but it offers no one-click unsubscribe.'],

  classifier: [
    0,
    (_, points) => (points >= JUNK_SCORE / 2 ? 'It is like past spam.' : 'It is more like good mail than spam.'),
  ],
  reputation: [0, (sender) => `Several people have reported mail from ${sender} as spam.`],
  personal: [0, (_, points) => `It is like mail that you moved ${points > 0 ? 'to' : 'out of'} Junk.`],
  reportedSender: [6, () => 'You moved mail from this sender to Junk.'],
  rescuedSender: [-4, () => 'You moved mail from this sender out of Junk.'],
  correspondent: [0, () => 'The message is proven to be from somebody that you have written to.'],
} satisfies Record<string, Entry>;

export type ReasonCode = keyof typeof REASONS;

export interface Reason {
  code: string;
  score: number;
  /** A few names, in characters that are safe in a header field. */
  detail?: string;
}

export function reason(code: ReasonCode, detail = '', score: number = REASONS[code][0]): Reason {
  const safe = detail.replace(/[^\w.,@+ -]/g, '?').slice(0, 200);
  return safe === '' ? { code, score } : { code, score, detail: safe };
}

export function scoreOf(reasons: Reason[]): number {
  return reasons.reduce((sum, { score }) => sum + score, 0);
}

/** As users and operators are shown it. */
export function explain({ code, score, detail = '' }: Reason): { code: string; score: number; text: string } {
  const known: Record<string, Entry | undefined> = REASONS;
  return { code, score, text: known[code]?.[1](detail, score) ?? code };
}
