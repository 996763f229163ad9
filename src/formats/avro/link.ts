import { posix } from 'node:path';
import type { Snapshot, SourceFile } from '../../sources/snapshot.js';
import { cached, groupBy, lazy } from '../../support/collections.js';
import { byNearness, resolvePath } from '../../support/paths.js';
import { simpleName } from '../../support/words.js';
import { Definers, namesSeenIn } from './definers.js';
import { type Branch, isCollection, type Named, namespaceOf, type Reference, type Type } from './model.js';
import { AVRO_EXTENSIONS, avro } from './recogniser.js';
import { type Unit, unitOfFile } from './unit.js';

/** A unit that needs no other is the same in every snapshot that holds its file. */
const selfContained = new WeakMap<SourceFile, Unit>();
const linkers = new WeakMap<Snapshot, Linker>();

export function linkerOf(snapshot: Snapshot): Linker {
  return cached(linkers, snapshot, () => new Linker(snapshot));
}

function standsAlone({ imports, references, definitions }: Unit): boolean {
  return imports.length === 0 && references.every(({ name }) => definitions.has(name));
}

export function sharedUnit(file: SourceFile): Unit {
  const unit = selfContained.get(file) ?? unitOfFile(file);
  if (standsAlone(unit)) selfContained.set(file, unit);
  return unit;
}

/** Resolves names within one snapshot: in the file itself, then in its imports, then at the nearest definition. */
class Linker {
  private readonly units = new Map<SourceFile, Unit>();
  private readonly linked = new Set<Unit>();
  private readonly definers: Definers;
  private readonly byFileName = lazy(async () =>
    groupBy(await this.snapshot.paths(AVRO_EXTENSIONS), (path) => posix.basename(path)),
  );
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly snapshot: Snapshot) {
    this.definers = new Definers(snapshot);
  }

  unitOf(file: SourceFile): Unit {
    return cached(this.units, file, () => sharedUnit(file));
  }

  /** Calls take turns, so that none sees a unit that another has half linked. */
  link(units: readonly Unit[]): Promise<void> {
    const done = this.turn.then(() => this.linkAll(units));
    this.turn = done;
    return done;
  }

  private async linkAll(units: readonly Unit[]): Promise<void> {
    for (let round = this.claim(units); round.length > 0; ) {
      for (let importers = round; importers.length > 0; round = round.concat(importers)) {
        await Promise.all(importers.filter(({ imports }) => imports.length > 0).map((unit) => this.readImports(unit)));
        importers = this.claim(importers.flatMap(({ imported }) => imported));
      }
      const wanted = round.flatMap((unit) => unit.references.filter((reference) => !inScope(unit, reference)));
      await this.definers.search(wanted.map(({ name }) => simpleName(name)));
      for (const unit of round) this.resolve(unit);
      round = this.claim(round.flatMap(({ needs }) => [...needs]));
    }
  }

  private claim(units: readonly Unit[]): Unit[] {
    return units.filter((unit) => !this.linked.has(unit) && this.linked.add(unit));
  }

  private async readImports(unit: Unit): Promise<void> {
    const files = await Promise.all(unit.imports.map((target) => this.imported(unit.file.path, target)));
    unit.imported = files.filter((file) => file !== undefined).map((file) => this.unitOf(file));
    for (const other of unit.imported) unit.needs.add(other);
  }

  /** Beside the importer, or else under any root, as on a class path. */
  private async imported(from: string, target: string): Promise<SourceFile | undefined> {
    const beside = resolvePath(from, target);
    const file = beside === undefined ? undefined : await this.snapshot.read(beside);
    if (file) return file;
    const tail = `/${target.replace(/^(classpath:)?\/?/, '')}`;
    const alike = (await this.byFileName()).get(posix.basename(tail)) ?? [];
    const fitting = alike.filter((path) => path !== from && `/${path}`.endsWith(tail));
    const [nearest] = byNearness(from, fitting, (path) => path);
    if (nearest !== undefined) return this.snapshot.read(nearest);
    const { included } = this.snapshot;
    return included?.referredTo(target) ?? included?.endingIn(from, tail.slice(1), () => tail.lastIndexOf('/') > 0);
  }

  private resolve(unit: Unit): void {
    const found = new Map<string, Found | undefined>();
    // Any of them may hold a name that is found nowhere else.
    const hidden = lazy(() => {
      const others = byNearness(unit.file.path, [...this.definers.hidden], ({ path }) => path);
      const all = [...scopeOf(unit), ...others.map((file) => this.unitOf(file))].filter(({ problem }) => problem);
      for (const each of all) unit.needs.add(each);
      return all;
    });
    const target = (reference: Reference): Branch => {
      const key = `${reference.name} ${reference.typed}`;
      const home = cached(
        found,
        key,
        () =>
          inScope(unit, reference) ??
          this.nearest(unit, reference) ??
          this.included(unit, reference) ??
          namesake(unit, reference),
      );
      if (home && home.unit !== unit) unit.needs.add(home.unit);
      if (home?.type) return home.type;
      if (home && !home.unit.problem?.pastLimit) return Object.assign(reference, { brokenIn: home.unit.file.path });
      const hasNamesake = [...this.definers.near(unit.file.path, simpleName(reference.name))].some((file) =>
        [...this.unitOf(file).definitions.keys()].some((name) => simpleName(name) === simpleName(reference.name)),
      );
      return Object.assign(reference, { hasNamesake, hiddenIn: (home?.unit ?? hidden()[0])?.file.path });
    };
    if (unit.references.length === 0) return;
    if (unit.main) unit.main.type = substitute(unit.main.type, target);
    for (const { fields } of unit.records) for (const field of fields) field.type = substitute(field.type, target);
  }

  private nearest(user: Unit, reference: Reference): Found | undefined {
    for (const file of this.definers.near(user.file.path, simpleName(reference.name))) {
      const unit = this.unitOf(file);
      const type = definitionIn(unit, reference);
      if (type || (unit.problem && file.text.includes(namespaceOf(reference.name)))) return { unit, type };
    }
    return undefined;
  }

  private included(user: Unit, reference: Reference): Found | undefined {
    const name = simpleName(reference.name);
    const defines = (file: SourceFile): boolean =>
      avro.recognises(file) &&
      namesSeenIn(file).includes(name) &&
      definitionIn(this.unitOf(file), reference) !== undefined;
    const file = this.snapshot.included?.holding(user.file.path, name, [AVRO_EXTENSIONS, ['.json']], defines);
    return file && { unit: this.unitOf(file), type: definitionIn(this.unitOf(file), reference) };
  }
}

/** With no type, the unit is too broken to tell. */
interface Found {
  unit: Unit;
  type?: Named;
}

/** A bare name means the enclosing namespace, or failing that none. */
function definitionIn({ definitions }: Unit, { name, typed }: Reference): Named | undefined {
  return definitions.get(name) ?? definitions.get(typed);
}

/** The file, then what it imports, directly or not. */
function* scopeOf(user: Unit): Generator<Unit> {
  const scope = new Set([user]);
  for (const unit of scope) {
    yield unit;
    for (const other of unit.imported) scope.add(other);
  }
}

function inScope(user: Unit, reference: Reference): Found | undefined {
  for (const unit of scopeOf(user)) {
    const type = definitionIn(unit, reference);
    if (type) return { unit, type };
  }
  return undefined;
}

/** No build step supplies or rewrites what stands beside the importer. */
function hasImportsBeside({ problem, file, imports, imported }: Unit): boolean {
  return !problem && imports.every((target, index) => resolvePath(file.path, target) === imported[index]?.file.path);
}

/** With every import at hand, an undefined name is a slip for the one imported type of that simple name. */
function namesake(user: Unit, reference: Reference): Found | undefined {
  const scope = [...scopeOf(user)];
  if (!scope.every(hasImportsBeside)) return undefined;
  const [found, another] = scope
    .slice(1)
    .flatMap((unit) =>
      [...unit.definitions.values()]
        .filter(({ name }) => simpleName(name) === simpleName(reference.name))
        .map((type) => ({ unit, type })),
    );
  if (!found || another) return undefined;
  user.misnamed.push({ reference, meant: found.type.name });
  return found;
}

function substitute(type: Type, target: (reference: Reference) => Branch): Type {
  if (type.kind === 'reference') return target(type);
  if (type.kind === 'union') type.branches = type.branches.map((branch) => substitute(branch, target) as Branch);
  else if (isCollection(type)) type.element = substitute(type.element, target);
  return type;
}
