/** What each of a view's reads depends on. */

import { idOfQuery } from "../kube/queries.ts";
import { describeType } from "../kube/type-names.ts";
import type {
  Feed,
  History,
  HttpAnswer,
  HttpRequest,
  Kind,
  Objects,
  Query,
  Session,
  Snapshot,
  TypeRef,
  Unknown,
  View,
} from "../model/index.ts";
import { knownValue } from "../model/index.ts";
import type { RunContext } from "./context.ts";
import { serverTime } from "./context.ts";

export const NO_ANSWER_YET: Unknown = {
  state: "unknown",
  problem: { reason: "unavailable", message: "not read yet", lasting: false },
};

/** Something that a check can read, and that has it evaluated again when it changes. */
export interface Input<T> {
  /** Inputs with equal ids share one feed. */
  readonly id: unknown;
  /** Set for objects. */
  readonly query?: Query;
  /** Set if it does not come from the source. */
  readonly local?: "alarm" | "module";
  open(session: Session, changed: (key?: string) => void): Feed<T>;
}

/** Gives undefined while there is no answer. With a `key`, only that object of the input matters. */
export type ReadInput = <T>(input: Input<T>, key?: string) => Snapshot<T> | undefined;

function objectsInput(query: Query): Input<Objects> {
  return { id: idOfQuery(query), query, open: (session, changed) => session.objects(query, changed) };
}

function kindsInput(type: TypeRef): Input<readonly Kind[]> {
  return { id: `${typeof type} ${describeType(type)}`, open: (session, changed) => session.kinds(type, changed) };
}

function answerInput(request: HttpRequest): Input<HttpAnswer> {
  const open: Input<HttpAnswer>["open"] = (session, changed) => {
    if (!session.answers) throw new Error("the source cannot send requests");
    return session.answers(request, changed);
  };
  return { id: JSON.stringify(request), open };
}

function alarmInput(at: number, context: RunContext): Input<undefined> {
  const open: Input<undefined>["open"] = (_, changed) => ({
    snapshot: { state: "known", value: undefined },
    // Times of day are too large to keep fractions of a millisecond exactly, and the alarm must not ring early.
    close: context.clock.after(Math.ceil(at - serverTime(context)), changed),
  });
  return { id: at, local: "alarm", open };
}

const modules = new Map<() => Promise<unknown>, unknown>();

function moduleInput(load: () => Promise<unknown>): Input<unknown> {
  const open: Input<unknown>["open"] = (_, changed) => {
    void load().then((module) => {
      modules.set(load, module);
      changed();
    });
    // Once it is loaded, no check reads this feed again.
    return { snapshot: undefined, close: () => {} };
  };
  return { id: load, local: "module", open };
}

export function viewThrough(read: ReadInput, context: RunContext, history: History = {}): View {
  const { source, keptReads } = context;
  const time = serverTime(context);
  const module = <T>(load: () => Promise<T>): T | undefined => {
    if (!modules.has(load)) read(moduleInput(load));
    return modules.get(load) as T | undefined;
  };
  return {
    history,
    time,
    kinds(type) {
      const snapshot = read(kindsInput(type));
      keptReads?.keepKinds(knownValue(snapshot));
      return snapshot ?? NO_ANSWER_YET;
    },
    objects: (query) => read(objectsInput(query)) ?? NO_ANSWER_YET,
    member(query, key) {
      const snapshot = read(objectsInput(query), key) ?? NO_ANSWER_YET;
      return snapshot.state === "known" ? { ...snapshot, value: snapshot.value.get(key) } : snapshot;
    },
    answer: (request) => read(answerInput(request)),
    now() {
      // On the whole second, so that all such checks share one alarm.
      read(alarmInput(time - (time % 1000) + 1000, context));
      return time;
    },
    hasElapsed(ms, then) {
      if (source.clockOffsetMs === undefined) return undefined;
      if (time < then + ms) read(alarmInput(then + ms, context));
      return time >= then + ms;
    },
    module,
    publishedVersion: (kind, example) => source.publishedVersion && module(source.publishedVersion(kind, example)),
  };
}
