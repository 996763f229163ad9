import type { Contract, Problem } from '../formats/format.js';
import { ContractIndex } from '../model/contract-index.js';
import { archivesIn, copiesIn } from '../model/copies.js';
import { Repository } from '../model/repository.js';
import type { PolicyInForce } from '../policy/read.js';
import { readPolicy } from '../policy/read.js';
import type { UsageText } from '../records/consumers/consumer-groups.js';
import { parseUsage } from '../records/consumers/consumer-groups.js';
import { RecordIndex } from '../records/record-index.js';
import type { Repositories } from '../sources/linked.js';
import type { Snapshot } from '../sources/snapshot.js';

/** One whole snapshot, under its own policy. */
export interface Survey {
  policy: PolicyInForce;
  repository: Repository;
  /** Without the pins and archives that records keep as copies. */
  contracts: Contract[];
  /** Of the policy, the records and the schemas. */
  problems: Problem[];
}

/** Its cost follows the repository, so the gate never calls it. */
export async function survey(snapshot: Snapshot, usage?: UsageText, repositories?: Repositories): Promise<Survey> {
  const policy = await readPolicy(snapshot, undefined, repositories);
  const index = new ContractIndex(snapshot, policy.scope);
  const [loaded, recordFiles] = await Promise.all([
    index.everything(),
    new RecordIndex(snapshot, index.isJudged).all(),
  ]);
  const records = recordFiles.flatMap((file) => file.records);
  index.setAside([...(await copiesIn(index, records)), ...archivesIn(records)]);
  const contracts = loaded.flatMap((each) => each.contracts).filter(({ path }) => index.isJudged(path));
  const problems = [policy, ...recordFiles, ...loaded].flatMap((each) => each.problems);
  return {
    policy,
    repository: await Repository.open(index, { contracts, records, references: [] }, usage && parseUsage(usage)),
    contracts,
    problems: [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()],
  };
}
