// Carries out a plan's steps. The record is written last, so a step that breaks off is taken up by the next run.

import { finishedText, issueTitle, renderComment, renderIssue, type Setting } from '../../outputs/sunsets/reminder.js';
import { idOf } from '../../outputs/sunsets/wording.js';
import type { Sunset } from '../../report/sunsets.js';
import type { GitHub } from '../client.js';
import { ownComments } from '../comments.js';
import { unlessRefused } from '../failures.js';
import { sameName } from '../pull-requests.js';
import { issueBody } from './body.js';
import { type IssueFinder, LABEL, type ReminderIssue } from './issues.js';
import type { Pace } from './pace.js';
import type { Closing, Opening, Revision, Step } from './plan.js';
import { type ReminderRecord, withRecord } from './record.js';

export class Writer {
  private readonly unassignable = new Set<string>();

  constructor(
    private readonly github: GitHub,
    private readonly finder: IssueFinder,
    private readonly pace: Pace,
    private readonly setting: Setting,
    private readonly home?: string,
  ) {}

  /** Gives the issue's number. */
  async carryOut(step: Step): Promise<number> {
    if (step.kind === 'open') return this.open(step);
    await (step.sunset ? this.revise(step) : this.close(step));
    return step.issue.number;
  }

  private async open({ sunset, record, follows }: Opening): Promise<number> {
    const { api, repo, retrying } = this.github;
    const note = follows ? `This follows #${follows}, which was transferred or deleted.` : '';
    const issue = { ...repo, ...this.textOf(sunset, record, note), labels: [LABEL] };
    const create = (assignees: string[]): Promise<number> =>
      retrying(async (isRetry) => {
        const arrived = isRetry && (await this.finder.justOpened(idOf(sunset)));
        if (arrived) return arrived.number;
        return (await this.pace.write(() => api.issues.create({ ...issue, assignees }))).data.number;
      });
    // One login that cannot be assigned fails the whole request. Only then is each asked about.
    const hoped = record.owners.filter((login) => !this.unassignable.has(login));
    const number = hoped.length > 0 ? await unlessRefused(create(hoped), 422) : undefined;
    if (number) return number;
    const sound = await this.assignableOf(hoped);
    const opened = (sound.length > 0 && (await unlessRefused(create(sound), 422))) || (await create([]));
    // A check that cannot be made says no to everyone, so each still gets a try.
    if (sound.length === 0 && hoped.length > 1) await this.assignSingly(opened, hoped);
    return opened;
  }

  private async assignSingly(number: number, logins: readonly string[]): Promise<void> {
    const { api, repo } = this.github;
    for (const login of logins) {
      const reply = await this.optional(() =>
        api.issues.addAssignees({ ...repo, issue_number: number, assignees: [login] }),
      );
      if (reply?.data.assignees?.some((user) => sameName(login, user.login))) this.unassignable.delete(login);
    }
  }

  private async revise({ kind, sunset, issue, record, marker }: Revision): Promise<void> {
    const { api, repo } = this.github;
    const target = { ...repo, issue_number: issue.number };
    if (marker)
      await this.comment(issue, marker, renderComment(sunset, issue.record?.date ?? sunset.date, this.setting));
    // Only new owners, so that handing the issue to someone else lasts.
    const assignees = record.owners.filter((login) => !issue.record?.owners.includes(login));
    if (assignees.length > 0) await this.optional(() => api.issues.addAssignees({ ...target, assignees }));
    if (!issue.isLabelled) await this.optional(() => api.issues.addLabels({ ...target, labels: [LABEL] }));
    const reopening = kind === 'remind' && !issue.isOpen && ({ state: 'open' } as const);
    const text = this.textOf(sunset, record, await this.bodyNow(issue));
    await this.repeatable(() => api.issues.update({ ...target, ...text, ...reopening }));
  }

  private async close({ kind, issue, record, marker }: Closing): Promise<void> {
    const { api, repo } = this.github;
    if (marker) await this.comment(issue, marker, finishedText(record?.producer));
    const body = record && withRecord(await this.bodyNow(issue), issue.id, record);
    await this.repeatable(() =>
      api.issues.update({
        ...repo,
        issue_number: issue.number,
        state: 'closed',
        state_reason: kind === 'finish' ? 'completed' : 'not_planned',
        body,
      }),
    );
  }

  /** Minutes can pass between the list and a write, and someone may have written meanwhile. */
  private async bodyNow({ number, body }: ReminderIssue): Promise<string> {
    const { api, repo } = this.github;
    return (await unlessRefused(api.issues.get({ ...repo, issue_number: number }), 404))?.data.body ?? body;
  }

  private async comment({ number, hasComments, isLocked }: ReminderIssue, marker: string, text: string): Promise<void> {
    const { api, repo, retrying } = this.github;
    const posting = retrying(async (isRetry) => {
      if ((isRetry || hasComments) && (await ownComments(this.github, number, marker)).length > 0) return;
      const body = `${marker}\n${text}`;
      await this.pace.write(() => api.issues.createComment({ ...repo, issue_number: number, body }));
    });
    // A locked conversation takes no comment, and must not hold up the issue's other changes.
    await (isLocked ? unlessRefused(posting, 403) : posting);
  }

  /** For a write that does no harm when it is sent twice. */
  private repeatable<Reply>(send: () => Promise<Reply>): Promise<Reply> {
    return this.github.retrying(() => this.pace.write(send));
  }

  /** For a write that the issue can do without. */
  private optional<Reply>(send: () => Promise<Reply>): Promise<Reply | undefined> {
    return unlessRefused(this.repeatable(send), 403, 404, 422);
  }

  private async assignableOf(logins: readonly string[]): Promise<string[]> {
    const { api, repo } = this.github;
    for (const assignee of logins) {
      const reply = await unlessRefused(api.issues.checkUserCanBeAssigned({ ...repo, assignee }), 403, 404);
      if (!reply) this.unassignable.add(assignee);
    }
    return logins.filter((login) => !this.unassignable.has(login));
  }

  private textOf(sunset: Sunset, record: ReminderRecord, earlier: string): { title: string; body: string } {
    const body = issueBody(idOf(sunset), { ...record, home: this.home }, renderIssue(sunset, this.setting), earlier);
    return { title: issueTitle(sunset), body };
  }
}
