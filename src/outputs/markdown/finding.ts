import type { Finding } from '../../report/report.js';
import { extensionOf } from '../../support/paths.js';
import {
  chargeOf,
  editCaption,
  hintOf,
  impactOf,
  placeOf,
  sanctionRow,
  witnessCaption,
  witnessText,
} from '../wording.js';
import details from './details.hbs';
import findingLine from './finding-line.hbs';
import findingSection from './finding-section.hbs';
import { render } from './template.js';

export type LinkTo = (path: string, line?: number) => string | undefined;

const ICONS = { breaking: '🔴', dangerous: '🟠', safe: '🟢', advice: '💡' };
const LANGUAGES = new Map([
  ['.avsc', 'json'],
  ['.avpr', 'json'],
  ['.tf', 'hcl'],
]);

function viewOf(finding: Finding, linkTo?: LinkTo): object {
  return {
    ...finding,
    icon: ICONS[finding.class],
    place: placeOf(finding),
    url: linkTo?.(finding.path, finding.line),
    subject: finding.contract === finding.path ? undefined : finding.contract,
    sanction: finding.sanction && sanctionRow(finding.sanction),
    charge: chargeOf(finding),
    hint: hintOf(finding),
  };
}

function detailsOf(finding: Finding): string {
  const { edit, witnesses = [] } = finding;
  const extension = extensionOf(edit?.path ?? '');
  return render(details, {
    ...finding,
    impact: impactOf(finding),
    proof: witnesses[0]?.outcome,
    edit: edit && { caption: editCaption(edit), text: edit.text, language: LANGUAGES.get(extension) ?? extension },
    witnesses: witnesses.map((each) => ({ ...each, caption: witnessCaption(each, finding), text: witnessText(each) })),
  });
}

/** One item of a list. */
export function asLine(finding: Finding, linkTo?: LinkTo): string {
  return render(findingLine, viewOf(finding, linkTo));
}

/** The same item, with all that is known folded under it. */
export function asFoldedLine(finding: Finding, linkTo?: LinkTo): string {
  const fold = `<details><summary>Details</summary>\n\n${detailsOf(finding)}\n\n</details>\n`;
  return `${asLine(finding, linkTo)}\n${fold.replace(/^(?=.)/gm, '  ')}`;
}

export function asSection(finding: Finding, linkTo?: LinkTo): string {
  return `${render(findingSection, { ...viewOf(finding, linkTo), details: detailsOf(finding) })}\n`;
}
