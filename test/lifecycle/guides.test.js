// Plays each guide from its Markdown: a section is a pull request, which merges unless its last verdict blocks.
import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import avsc from 'avsc';
import { play, Stage } from '../support/manual.js';
import { ROOT } from '../support/product.js';

const SCHEMA = 'events/order-placed.avsc';

/** Whatever a consumer took during the notice period, or last, reads what is written on the day that a field goes. */
function assertReadersSurvive(repository, merged, today) {
  const writer = avsc.Type.forSchema(JSON.parse(repository.read(SCHEMA)));
  const noticeBegan = new Date(Date.parse(today) - 90 * 86_400_000).toISOString().slice(0, 10);
  const running = merged.slice(merged.findLastIndex(({ day }) => day <= noticeBegan));
  for (const { text } of running) {
    const reader = avsc.Type.forSchema(JSON.parse(text));
    const message = writer.random();
    assert.equal(reader.fromBuffer(writer.toBuffer(message), reader.createResolver(writer)).orderId, message.orderId);
  }
}

class WithReaders extends Stage {
  day = '2026-06-01';
  #merged = [];

  async verify(claim) {
    await super.verify(claim);
    if (claim.verdict === 'passes' && claim.rules.includes('field-removed'))
      assertReadersSurvive(this.current, this.#merged, claim.day);
  }

  async settle(isBlocked) {
    await super.settle(isBlocked);
    if (existsSync(`${this.current.dir}/${SCHEMA}`))
      this.#merged.push({ day: this.day, text: this.current.read(SCHEMA) });
  }
}

for (const name of readdirSync(`${ROOT}docs/guides`)) test(name, () => play(`docs/guides/${name}`, new WithReaders()));
