import { stops } from '../report/findings.js';
import type { Finding, Report } from '../report/report.js';
import { renderJson } from './json.js';
import { oneLine } from './plain.js';
import { sentencesOf } from './wording.js';

/** GitLab's Code Quality report. Safe changes are left out, since each entry counts as a fault. */
export function renderCodeQuality({ findings }: Report): string {
  const seen = new Map<string, number>();
  const issues = findings
    .filter((finding) => stops(finding) || finding.class !== 'safe')
    .map((finding) => {
      const { rule, fingerprint, path, line = 1 } = finding;
      const earlier = seen.get(fingerprint) ?? 0;
      seen.set(fingerprint, earlier + 1);
      return {
        description: oneLine(sentencesOf(finding).join(' ')),
        check_name: rule,
        // GitLab shows only the first of those that share one.
        fingerprint: earlier > 0 ? `${fingerprint}-${earlier}` : fingerprint,
        severity: severityOf(finding),
        location: { path, lines: { begin: line } },
      };
    });
  return renderJson(issues);
}

function severityOf(finding: Finding): string {
  if (stops(finding)) return finding.needs === 'review' ? 'major' : finding.blocking ? 'blocker' : 'critical';
  return finding.class === 'advice' ? 'info' : 'minor';
}
