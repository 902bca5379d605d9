import { lua_pushthread } from "fengari/src/lapi.js";
import { luaopen_coroutine } from "fengari/src/lcorolib.js";
import { call, collect, type LibraryFunction, library, openPrivateLibrary } from "../calls.ts";

const fengari = openPrivateLibrary(luaopen_coroutine);

/** What a thread's first stack holds. */
const THREAD_SLOTS = 40;

function starter(name: string): LibraryFunction {
  const start = fengari(name);
  return (args) => {
    if (!args.optional(1)?.ttisLclosure()) args.refuse(1, "Lua function expected");
    args.L.l_G.spend("slot", THREAD_SLOTS);
    return [call(args.L, start, args.any(1))];
  };
}

export const coroutine = library({
  create: starter("create"),
  resume: fengari("resume"),
  running: ({ L }) => (L === L.l_G.mainthread ? [undefined] : collect(L, () => lua_pushthread(L))),
  status: fengari("status"),
  wrap: starter("wrap"),
  yield: fengari("yield"),
});
