// Tells the owners of consumers that an override was granted over them.
import type { Finding } from '../../report/report.js';
import { code, listed } from '../../support/words.js';
import { render } from '../markdown/template.js';
import { handlesIn } from '../mentions.js';
import page from './notice.hbs';
import { grantSentence, shortReason } from './section.js';
import type { Granted } from './status.js';

const MOST_FINDINGS = 10;
const MOST_MESSAGE_CHARACTERS = 500;

/** In lower case, since GitHub tells no logins apart by it. */
export function ownersHitBy({ consumerOwners = [] }: Finding): string[] {
  return handlesIn(consumerOwners.join(' ').toLowerCase());
}

export function renderNotice(grant: Granted, owners: readonly string[], reason = ''): string {
  const theirs = grant.findings.filter((finding) => ownersHitBy(finding).some((owner) => owners.includes(owner)));
  return render(page, {
    mentions: owners.join(' '),
    grant: grantSentence(grant),
    findings: theirs.slice(0, MOST_FINDINGS).map(({ message, consumers = [] }) => ({
      message: message.slice(0, MOST_MESSAGE_CHARACTERS),
      consumers: listed(consumers.map(code)),
    })),
    more: Math.max(0, theirs.length - MOST_FINDINGS),
    reason: shortReason(reason),
  });
}
