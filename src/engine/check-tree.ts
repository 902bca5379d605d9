import type { Clock } from "../clock.ts";
import type {
  Check,
  CheckOutput,
  ChildCheck,
  ForEachCheck,
  Session,
  SessionOptions,
  Source,
  View,
} from "../model/index.ts";
import { Dependencies } from "./dependencies.ts";

/** Judging pauses this often, so that slow scripts cannot keep a signal or a deadline waiting. */
const SLICE_MS = 200;

/** Where a check stands among the others. */
export interface Place {
  /** The same for as long as the check stands for the same thing. */
  readonly id: string;
  /** The check's own id, which is unique only among its siblings. */
  readonly name: string;
  readonly parent?: Place;
  /** Its index among its parent's children, or its object's key. */
  readonly position: number | string;
}

interface Observer<Value> extends Pick<SessionOptions, "follow" | "notice"> {
  /** `provisional`: it rests on a read that has no answer yet, and will be judged again. */
  judged(place: Place, judgement: CheckOutput<Value>, provisional: boolean): void;
  removed(place: Place): void;
  /** What one event or one list changed has been judged, or judging has paused. */
  settled(update: { readonly unseen: boolean }): void;
}

interface Node<Value> extends Place {
  member: ChildCheck<Value>;
  position: number | string;
  children?: Map<string, Node<Value>>;
  /** For an `ForEachCheck`: the only keys that need a look, when not all do. */
  changedKeys?: Set<string>;
}

/** A tree of checks, kept judged: each change in the source judges again the checks that read it, and no other. */
export class CheckTree<Value> {
  readonly session: Session;
  readonly #dependencies: Dependencies<Node<Value>>;
  readonly #roots = new Map<string, Node<Value>>();
  readonly #stale = new Set<Node<Value>>();
  #cancelResume?: () => void;

  constructor(
    source: Source,
    private readonly clock: Clock,
    private readonly observer: Observer<Value>,
  ) {
    const { follow, notice } = observer;
    this.session = source.open({ follow, notice, updated: (update) => this.settle(update) });
    this.#dependencies = new Dependencies(this.session, (node, key) => this.#invalidate(node, key));
  }

  /** Whether every check has been judged, and on answers. */
  get complete(): boolean {
    return this.#stale.size === 0 && this.#dependencies.answered;
  }

  /** Adds a check, or replaces the one with its id. It is judged at the next `settle`. */
  put(check: Check<Value>): void {
    this.#place(this.#roots, undefined, check, this.#roots.size);
  }

  remove(id: string): void {
    this.#remove(this.#roots, id);
  }

  settle(update: { readonly unseen: boolean } = { unseen: false }): void {
    this.#cancelResume?.();
    const pauseAt = this.clock.now() + SLICE_MS;
    for (const node of this.#stale) {
      this.#stale.delete(node);
      if ("query" in node.member) this.#enumerate(node, node.member);
      else this.#judge(node, node.member);
      if (this.clock.now() > pauseAt) break;
    }
    if (this.#stale.size > 0) this.#cancelResume = this.clock.after(0, () => this.settle());
    else this.#dependencies.closeUnread();
    this.observer.settled(update);
  }

  close(): void {
    this.#cancelResume?.();
    this.session.close();
  }

  #invalidate(node: Node<Value>, key?: string): void {
    if (key === undefined) node.changedKeys = undefined;
    else node.changedKeys?.add(key);
    this.#stale.add(node);
  }

  #judge(node: Node<Value>, check: Check<Value>): void {
    const { value: judgement, provisional } = this.#dependencies.track(node, (view) => check.evaluate(view));
    if (judgement.children) {
      node.children ??= new Map();
      const kept = new Set(judgement.children.map(({ id }) => id));
      for (const id of node.children.keys()) if (!kept.has(id)) this.#remove(node.children, id);
      for (const [index, member] of judgement.children.entries()) this.#place(node.children, node, member, index);
    }
    this.observer.judged(node, judgement, provisional);
  }

  /** While the objects are unknown the checks for them stay, each to say so of its own object. */
  #enumerate(node: Node<Value>, each: ForEachCheck<Value>): void {
    const { value: snapshot } = this.#dependencies.track(node, (view) => view.objects(each.query));
    if (snapshot.state === "unknown") return;
    const objects = snapshot.state === "known" ? snapshot.value : new Map();
    node.children ??= new Map();
    for (const key of node.changedKeys ?? new Set([...node.children.keys(), ...objects.keys()])) {
      if (objects.has(key))
        this.#place(node.children, node, { id: key, evaluate: (view: View) => each.evaluate(view, key) }, key);
      else this.#remove(node.children, key);
    }
    node.changedKeys = new Set();
  }

  #place(
    siblings: Map<string, Node<Value>>,
    parent: Node<Value> | undefined,
    member: ChildCheck<Value>,
    position: number | string,
  ): void {
    const name = member.id;
    const node = siblings.get(name) ?? { id: `${parent?.id ?? ""}\n${name}`, name, parent, member, position };
    node.member = member;
    node.position = position;
    siblings.set(name, node);
    this.#invalidate(node);
  }

  #remove(siblings: Map<string, Node<Value>>, id: string): void {
    const node = siblings.get(id);
    if (!node) return;
    siblings.delete(id);
    if (node.children) for (const child of node.children.keys()) this.#remove(node.children, child);
    this.#stale.delete(node);
    this.#dependencies.release(node);
    this.observer.removed(node);
  }
}

/** Input order: a check, then its children. */
export function byPlace(a: readonly Place["position"][], b: readonly Place["position"][]): number {
  for (const [depth, position] of a.entries()) {
    const other = b[depth];
    if (other === undefined) return 1;
    if (position !== other) return position < other ? -1 : 1;
  }
  return a.length - b.length;
}

export function pathTo(place: Place): Place["position"][] {
  return [...(place.parent ? pathTo(place.parent) : []), place.position];
}
