import type {
  Check,
  CheckOutput,
  ChildCheck,
  ForEachCheck,
  History,
  Session,
  SessionOptions,
  View,
} from "../model/index.ts";
import { knownValue } from "../model/index.ts";
import type { RunContext } from "./context.ts";
import { Dependencies, type ObjectChange, type Reads } from "./dependencies.ts";

const REST_PER_MS_WORKED = 60;
const LONGEST_REST_MS = 1000;

/** How long to wait before repeating work whose cost grows with the targets, so that it takes a fixed share of the CPU. */
export function restAfter(workedMs: number): number {
  return Math.min(workedMs * REST_PER_MS_WORKED, LONGEST_REST_MS);
}

/** Evaluation yields to the event loop this often, so that slow scripts cannot delay a signal or a deadline. */
const SLICE_MS = 200;

/** The least time between two batches of deferred checks. */
const SHORTEST_REST_MS = 100;

/** A check's position in the tree. */
export interface TreeNode {
  /** The same for as long as the check stands for the same thing. */
  readonly id: string;
  /** The check's own id, which is unique only among its siblings. */
  readonly name: string;
  readonly parent?: TreeNode;
  /** Its index among its parent's children, or its object's key. */
  readonly position: number | string;
}

interface Observer<Value> extends Pick<SessionOptions, "follow" | "reusesActiveWatches" | "notice"> {
  /** What the checks see as `view.history`, by their node's id. */
  readonly histories?: ReadonlyMap<string, History>;
  evaluated(node: TreeNode, output: CheckOutput<Value>, reads: Reads): void;
  removed(node: TreeNode): void;
  /** Whether a value decides nothing, so that a change from one such value to another may be left to the next batch. */
  isUndecided?(value: Value): boolean;
  /** Called when the checks that an event or a list affected have been evaluated, and whenever evaluation yields. */
  settled(update: { readonly unseen: boolean }): void;
}

interface Node<Value> extends TreeNode {
  readonly parent?: Node<Value>;
  check: ChildCheck<Value>;
  position: number | string;
  children?: Map<string, Node<Value>>;
  /** For a `ForEachCheck`: the objects that have changed, or nothing if any of them may have. */
  changedKeys?: Set<string>;
  /** Its last evaluation read many objects and decided nothing, and only single objects have changed since. */
  mayWait?: boolean;
  /** For a child of a `ForEachCheck`: its object has gone. */
  isGone?: boolean;
}

/**
 * Keeps a tree of checks up to date. A change in the source evaluates again only the checks that read it. A check sees
 * every deciding state of an object that it reads by itself. One that reads many, such as a workload's Pods, would walk
 * them all for each event, so it is deferred to the next batch.
 */
export class CheckTree<Value> {
  readonly session: Session;
  readonly #dependencies: Dependencies<Node<Value>>;
  readonly #roots = new Map<string, Node<Value>>();
  readonly #stale = new Set<Node<Value>>();
  readonly #deferred = new Set<Node<Value>>();
  #restMs = SHORTEST_REST_MS;
  #cancelResume?: () => void;
  #cancelBatch?: () => void;

  constructor(
    private readonly context: RunContext,
    private readonly observer: Observer<Value>,
  ) {
    const { follow, reusesActiveWatches, notice } = observer;
    const updated: SessionOptions["updated"] = (update) => {
      this.#dependencies.countAnswer();
      this.settle(update);
    };
    this.session = context.source.open({ follow, reusesActiveWatches, notice, updated });
    this.#dependencies = new Dependencies(
      context,
      this.session,
      (node, change) => this.#invalidate(node, change),
      () => this.settle(),
    );
  }

  /** Whether the verdicts are all of one moment. Those that read the time can change while a watch is dead. */
  get isConsistent(): boolean {
    return this.session.isConsistent && !this.#dependencies.hasAlarmRung;
  }

  /** Whether all the objects came in one answer. */
  get isOneAnswer(): boolean {
    return this.#dependencies.answers === 1;
  }

  /** Whether some checks are waiting for the next batch. */
  get hasDeferred(): boolean {
    return this.#deferred.size > 0;
  }

  /** Whether every check has been evaluated, apart from the deferred ones, and every read has been answered. */
  get complete(): boolean {
    return this.#stale.size === 0 && this.#dependencies.answered;
  }

  /** Adds a check, or replaces the one with its id. It is evaluated by the next `settle`. */
  put(check: Check<Value>): void {
    this.#place(this.#roots, undefined, check, this.#roots.size);
  }

  /** Like `put`, but the check is evaluated with the next batch. */
  putDeferred(check: Check<Value>): void {
    const node = this.#place(this.#roots, undefined, check, this.#roots.size);
    this.#stale.delete(node);
    this.#defer(node);
  }

  /** Evaluates the deferred checks now. */
  flush(update?: { readonly unseen: boolean }): void {
    this.#cancelBatch?.();
    this.#cancelBatch = undefined;
    if (!this.hasDeferred) return;
    const started = this.context.clock.now();
    for (const node of this.#deferred) this.#invalidate(node);
    this.#deferred.clear();
    this.settle(update);
    this.#restMs = Math.max(restAfter(this.context.clock.now() - started), SHORTEST_REST_MS);
  }

  remove(id: string): void {
    this.#remove(this.#roots, id);
  }

  settle(update: { readonly unseen: boolean } = { unseen: false }): void {
    this.#cancelResume?.();
    const pauseAt = this.context.clock.now() + SLICE_MS;
    for (const node of this.#stale) {
      this.#stale.delete(node);
      this.#deferred.delete(node);
      if ("query" in node.check) this.#enumerate(node, node.check);
      else if (node.mayWait && this.#isStillUndecided(node, node.check)) this.#defer(node);
      else this.#evaluate(node, node.check);
      if (this.context.clock.now() > pauseAt) break;
    }
    if (this.#stale.size > 0) this.#cancelResume = this.context.clock.after(0, () => this.settle());
    else this.#dependencies.closeUnread();
    this.observer.settled(update);
  }

  close(): void {
    this.#cancelResume?.();
    this.#cancelBatch?.();
    this.#deferred.clear();
    this.#dependencies.close();
  }

  #invalidate(node: Node<Value>, change?: ObjectChange): void {
    if (change) node.changedKeys?.add(change.key);
    else [node.changedKeys, node.mayWait] = [undefined, false];
    // A `ForEachCheck` looks only at the object that changed.
    if (change?.isOneOfMany && !("query" in node.check)) this.#defer(node);
    else this.#stale.add(node);
  }

  #defer(node: Node<Value>): void {
    this.#deferred.add(node);
    this.#cancelBatch ??= this.context.clock.after(this.#restMs, () => this.flush());
  }

  #isUndecided({ value }: CheckOutput<Value>): boolean {
    return value !== undefined && this.observer.isUndecided?.(value) === true;
  }

  /** A workload's own status changes with each of its Pods. Whether that decides anything shows without the Pods. */
  #isStillUndecided(node: Node<Value>, check: Check<Value>): boolean {
    return this.#isUndecided(
      check.evaluate(this.#dependencies.viewWithoutLargeFeeds(this.observer.histories?.get(node.id))),
    );
  }

  #evaluate(node: Node<Value>, check: Check<Value>): void {
    const reads = this.#dependencies.track(node, this.observer.histories?.get(node.id), (view) => check.evaluate(view));
    const output = reads.value;
    node.mayWait = reads.wereMany && this.#isUndecided(output);
    if (output.children) {
      node.children ??= new Map();
      const kept = new Set(output.children.map(({ id }) => id));
      for (const id of node.children.keys()) if (!kept.has(id)) this.#remove(node.children, id);
      for (const [index, check] of output.children.entries()) this.#place(node.children, node, check, index);
    }
    this.observer.evaluated(node, output, reads);
    if (node.isGone && !output.value && node.parent?.children) this.#remove(node.parent.children, node.name);
  }

  /** Keeps one child for each object. While the list cannot be read the children stay, and each reports the error. */
  #enumerate(node: Node<Value>, each: ForEachCheck<Value>): void {
    const { value: snapshot } = this.#dependencies.track(node, undefined, (view) => view.objects(each.query));
    if (snapshot.state === "unknown") return;
    const objects = knownValue(snapshot) ?? new Map();
    node.children ??= new Map();
    for (const key of node.changedKeys ?? new Set([...node.children.keys(), ...objects.keys()])) {
      if (!objects.has(key) && !node.children.has(key)) continue;
      const check = { id: key, evaluate: (view: View) => each.evaluate(view, key) };
      this.#place(node.children, node, check, key).isGone = !objects.has(key);
    }
    node.changedKeys = new Set();
  }

  #place(
    siblings: Map<string, Node<Value>>,
    parent: Node<Value> | undefined,
    check: ChildCheck<Value>,
    position: number | string,
  ): Node<Value> {
    const name = check.id;
    const node = siblings.get(name) ?? { id: `${parent?.id ?? ""}\n${name}`, name, parent, check, position };
    node.check = check;
    node.position = position;
    siblings.set(name, node);
    this.#invalidate(node);
    return node;
  }

  #remove(siblings: Map<string, Node<Value>>, id: string): void {
    const node = siblings.get(id);
    if (!node) return;
    siblings.delete(id);
    if (node.children) for (const child of node.children.keys()) this.#remove(node.children, child);
    this.#stale.delete(node);
    this.#deferred.delete(node);
    this.#dependencies.release(node);
    this.observer.removed(node);
  }
}

/** Input order: a check, then its children. */
export function comparePaths(a: readonly TreeNode["position"][], b: readonly TreeNode["position"][]): number {
  for (const [depth, position] of a.entries()) {
    const other = b[depth];
    if (other === undefined) return 1;
    if (position !== other) return position < other ? -1 : 1;
  }
  return a.length - b.length;
}

export function pathTo(node: TreeNode): TreeNode["position"][] {
  return [...(node.parent ? pathTo(node.parent) : []), node.position];
}

export function rootOf(node: TreeNode): TreeNode {
  return node.parent ? rootOf(node.parent) : node;
}
