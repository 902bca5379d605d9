import { expect, test } from "bun:test";
import cases from "./fixtures/lua.json";
import { answerOf, compare, onOurs } from "./interpreters.ts";

test.each(cases.cases)("$expression is $expect, as in Yoke", ({ expression, expect: message }) => {
  expect(answerOf(`return true, tostring((${expression}))`, cases.object)).toEqual({
    state: "answered",
    ready: true,
    message,
  });
});

// One chunk a line.
const AS_IN_LUA_51: Record<string, string> = {
  "string keys and order": String.raw`
    return ({["\1\35"] = 1})["\18\3"], "\n" < "a", "\15" < "\16", "" < "\0"`,
  "lengths and keys are doubles": `
    local s, t = ("x"):rep(70000), {} return #s * #s, #t % #t, -#t, #s:sub(2) * s:len()
    local k = next({[70000] = 1}) local a, b = ("x"):rep(70000):find("$") return k * k, a * b
    local t = {} t[70000] = 1 local k = next(t) return k * k
    local t = {("x"):rep(7000):byte(1, -1)} local last for k in pairs(t) do last = k end return last * last * last
    local n = 0 for i = 2147483646, 2147483649 do n = i end return n
    return #setmetatable({1}, {__len = function() return 5 end})`,
  "lists with holes": `
    return #{nil, nil, 3}, #{1, nil, 3}, #{nil}, unpack({nil, 2})
    local t = {1, 2} t[3] = 3 local u = {1, 2} u[2] = nil return #t, #u`,
  "the order of pairs in a list": `
    local seen = "" for _, item in pairs({"a", "b", "c"}) do seen = seen .. item end return seen`,
  remainders: `
    local a, b = -6, 3 return a % b, 5 % math.huge, 5.5 % -2, 1 % 0, 1e18 % 7`,
  escapes: String.raw`
    return "\x41", "\u{41}", "a\z  b", "\.\-\d", "\65\066\0671"
    return "\256"`,
  "5.3's operators": `
    return 7 // 2
    return 1 & 1, 1 | 1
    return 1 ~ 1
    return ~1
    return 1 << 1, 1 >> 1`,
  "goto and _ENV as names": `
    local goto = {goto = 1} goto.goto = goto.goto + 1 return goto
    function goto(x) return x end goto(1) return goto "a"
    local _ENV = {} return type(1), _ENV
    return _ENV, _VERSION`,
  "what only 5.3 has": `
    return table.unpack, table.pack, table.move, rawlen, utf8, string.pack, math.type, math.tointeger, coroutine.isyieldable
    return ("g!"):match("%g+"), ("ab"):rep(2, "-"), math.log(8, 2)
    return string.format("%s", nil)
    return xpcall(function(...) return ... end, print, 1)
    local t = setmetatable({}, {__index = {1}, __pairs = error}) for _ in ipairs(t) do return "item" end for _ in pairs(t) do end return unpack(t, 1, 1)
    local t = setmetatable({}, {__newindex = error}) table.insert(t, 1) return t
    return pcall(function() local _ = unpack("ab") end)
    return pcall(function() for _ in pairs(r.none) do end end)
    return table.concat(setmetatable({}, {__index = {1}}), "", 1, 1)`,
  patterns: `
    return ("ab"):find("()%1"), ("aab"):match("(a)%1"), ("abc"):find("", 10), ("abc"):gsub("%w*", "x")
    return ("a"):gsub("(a", "")
    local all = {} for field in ("a,b,,c"):gmatch("[^,]*") do all[#all + 1] = field end return all
    return ("a.b"):gsub("%.", "%-"), ("ab"):gsub("()b", "%1"), ("abc"):sub(1.5, 2.5), tostring(6 / 2)`,
  sorting: `
    local t = {3, 1, 4, 2, 5} table.sort(t, function(a, b) return a <= b end) return t
    local t = {2, 1, 3, 5, 4, 6} table.sort(t, function(a, b) return a >= b end) return t
    local t = {} for i = 1, 900 do t[i] = {(i == 1 or i == 450) and 0 or 1, i} end table.sort(t, function(a, b) return a[1] < b[1] end) local sum = 0 for i, item in ipairs(t) do sum = sum + i * item[2] end return sum`,
  closures: `
    local t = {} for i = 1, 2 do t[i] = function() end end return t[1] == t[2]
    local t = {} for i = 1, 3 do t[i] = function() i = i + 1 return i end end return t[1](), t[1](), t[3]()`,
  metamethods: `
    local function yes() return true end local a, b = setmetatable({}, {__eq = yes}), setmetatable({}, {__eq = yes}) return a == b, a == {}, {} == a
    local m = {__lt = function() return true end} local a, b = setmetatable({}, m), setmetatable({}, m) return a < b, a <= b, (pcall(function() return a < 1 end)), (pcall(function() return a < {} end))
    local t = setmetatable({}, {__tostring = function() return "t" end, __call = function(_, x) return x end, __concat = function() return "c" end, __unm = function() return 1 end}) return tostring(t), t(2), t .. 1, -t
    local t = setmetatable({}, {__metatable = "no"}) return getmetatable(t), (pcall(setmetatable, t, {})), getmetatable("").__index == string`,
  errors: `
    return pcall(function() return r.status.ready end)
    return pcall(function() local s return s .. "x" end)
    return pcall(function() return missing() end)
    return pcall(function() return #r.none + 1 end)
    return pcall(function() return {} + 1 end)
    return pcall(function() return r.none > 0 end)
    return pcall(function() for _ in ipairs(r.none) do end end)
    return pcall(function() local x = ("x"):rep({}) end)
    return pcall(function() local x = ("x"):find("[") end)
    return pcall(function() local x = string.char(65, 256) end)
    return pcall(function() local x = table.concat({1, {}}) end)
    return select(2, pcall(function() error("a") end)), select(2, pcall(function() error("a", 0) end)), pcall(function() error(42) end)
    return select(2, pcall(error)), select(2, pcall(error, {1})), pcall(function() assert(false, "why") end)
    return xpcall(function() error({}) end, type), assert(1, 2, 3)`,
  loading: `
    return (loadstring("return +")), loadstring("return ...")(1, nil), pcall(loadstring("error('x')", "=name"))`,
  "the rest of the libraries": String.raw`
    local t = {a = 1, b = 2, c = 3} for k in pairs(t) do t[k] = nil end return t, select("#", nil, nil), rawequal(t, t), rawget(rawset(t, 1, 2), 1)
    return string.char(0, 65, 255), ("%q"):format("\0\r\n\\"), (pcall(string.char, 256)), (pcall(string.format, "%d"))
    return (pcall(tonumber)), tonumber("-z", 2)
    return math.huge, -math.huge, math.pi, (pcall(math.max)), (pcall(unpack, {}, 1, 1e7))
    return ("%.0f %.0f %.1f %.2f %5.1f %g"):format(0.5, 2.5, 0.25, 1e22, 1/0, 5e-324), math.modf(-1/0)`,
};

test.each(Object.entries(AS_IN_LUA_51))("%s: as in Lua 5.1", (_, lines) => {
  const trials = lines
    .trim()
    .split("\n")
    .map((source) => ({ source, resource: {} }));
  expect(compare(trials).differences).toEqual([]);
});

test.each([
  ["local n = 0 for i = 1, 4 do if i % 2 == 0 then goto continue end n = n + i ::continue:: end return n", "ok:4"],
  ["local n = 0 ::again:: n = n + 1 if n < 3 then goto again end return n", "ok:3"],
  ["goto nowhere", "syntax error"],
  ["return ('abc'):sub(2, math.huge), ('abc'):sub(-math.huge)", "ok:'bc','abc'"],
  ["return tonumber('inf'), tonumber('nan'), tonumber('0x1p4')", "ok:nil,nil,nil"],
])("%s: as in Yoke, where that is not Lua 5.1", (source, result) => {
  expect(onOurs({ source })).toBe(result);
});

test.each([
  ["coroutine.wrap(print)", "coroutine.wrap"],
  ["load(print)", "load"],
  ["setfenv(1, {})", "setfenv"],
  ["collectgarbage()", "collectgarbage"],
  ["math.random()", "math.random"],
  ["table.foreach({}, print)", "table.foreach"],
  ["('%e'):format(1)", "%e in string.format"],
  ["('%+d'):format(1)", "%+d in string.format"],
  ["('%.3d'):format(1)", "%.3d in string.format"],
  ["tonumber('-1', 16)", "a negative number in base 16"],
])("%s is left out, which is an error that pcall cannot hide", (call, name) => {
  const answer = answerOf(`\nreturn (pcall(function() local _ = ${call} end))`);
  expect(answer).toEqual({ state: "broken", message: `${name} is not supported`, line: 2 });
});
