/** cel-js's parser, checker and evaluator, with our functions wherever its own differ from cel-go's. */

import { Environment } from "@marcbachmann/cel-js";
import { LIMITS } from "../../model/index.ts";
import { spendOnValue } from "./budget.ts";
import { comparisonOperators, setFunctions } from "./comparison.ts";
import { formatFunctions } from "./format.ts";
import { QUANTITY, Quantity, quantityFunctions, SEMVER, SemVer, semverFunctions } from "./kubernetes.ts";
import { numberFunctions, numberOperators } from "./numbers.ts";
import { presenceFunctions } from "./presence.ts";
import { stringFunctions } from "./strings.ts";
import { DURATION, Duration, TIMESTAMP, Timestamp, timeFunctions, timeOperators } from "./time.ts";
import { LiteralMap, type Overloads } from "./values.ts";

const FUNCTIONS = {
  ...numberFunctions,
  ...stringFunctions,
  ...formatFunctions,
  ...timeFunctions,
  ...presenceFunctions,
  ...quantityFunctions,
  ...semverFunctions,
  ...setFunctions,
};
const OPERATORS = { ...numberOperators, ...comparisonOperators, ...timeOperators };

/** cel-js's built-ins that are removed, in addition to those that we redefine. */
const DROPPED = [
  /^google$|google\.protobuf\./,
  / [=!]= /,
  // How cel-js spells `-int`.
  /^-_int:/,
  // These are not CEL.
  /^bytes\.(json|hex|string|base64|at)\(/,
];

/** cel-js has no qualified functions, so `sets.contains` is a method of a constant, whose type is named here. */
const NAMESPACES = { strings: "StringsNamespace", sets: "SetsNamespace", base64: "Base64Namespace" };

/** The language, with these variables and further functions. With "any", every name is taken for a variable. */
export function createEnvironment(variables: readonly string[] | "any" = [], more: Overloads = {}): Environment {
  const environment = new Environment({
    enableOptionalTypes: true,
    unlistedVariablesAreDyn: variables === "any",
    homogeneousAggregateLiterals: false,
    // A condition's size already bounds its literals.
    limits: { maxDepth: LIMITS.nesting, maxListElements: Infinity, maxMapEntries: Infinity },
    createMap: (entries) => new LiteralMap(entries),
    onValue: spendOnValue,
  })
    .unregister((name) => name in FUNCTIONS || name in OPERATORS || DROPPED.some((pattern) => pattern.test(name)))
    .registerType(TIMESTAMP, { ctor: Timestamp, fields: {} })
    .registerType(DURATION, { ctor: Duration, fields: {} })
    .registerType(QUANTITY, { ctor: Quantity, fields: {} })
    .registerType(SEMVER, { ctor: SemVer, fields: {} });
  for (const [name, type] of Object.entries(NAMESPACES)) {
    const ctor = class {};
    environment.registerType(type, { ctor, fields: {} }).registerConstant(name, type, new ctor());
  }

  // cel-js types a handler's arguments as `any`, which alone does not fit `never`.
  type Handler = (...args: unknown[]) => unknown;
  for (const [signature, run] of Object.entries({ ...FUNCTIONS, ...more }))
    environment.registerFunction(signature, run as Handler);
  for (const [signature, run] of Object.entries(OPERATORS)) environment.registerOperator(signature, run as Handler);

  if (variables !== "any") for (const name of variables) environment.registerVariable(name, "dyn");

  const typeNames = environment.evaluate(
    "{'protobuf': {'Timestamp': type(timestamp(0)), 'Duration': type(duration('0'))}}",
  );
  return environment.registerConstant("google", "map<string, map<string, type>>", typeNames);
}
