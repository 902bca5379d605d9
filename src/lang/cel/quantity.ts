/** Kubernetes' `quantity` library. */

import { parseQuantity, QUANTITY_ONE } from "../../kube/quantities.ts";
import { fail, isInt64, type Overloads, orderMethods } from "./values.ts";

export const QUANTITY = "kubernetes.Quantity";

export class Quantity {
  constructor(readonly billionths: bigint) {}

  plus(billionths: bigint): Quantity {
    return new Quantity(this.billionths + billionths);
  }

  compareTo(other: Quantity): number {
    return Math.sign(Number(this.billionths - other.billionths));
  }
}

function isInteger({ billionths }: Quantity): boolean {
  return billionths % QUANTITY_ONE === 0n && isInt64(billionths / QUANTITY_ONE);
}

function sign(quantity: Quantity): bigint {
  return BigInt(quantity.compareTo(new Quantity(0n)));
}

export const quantityFunctions: Overloads = {
  [`quantity(string): ${QUANTITY}`]: (text: string) =>
    new Quantity(parseQuantity(text) ?? fail("not a quantity", text)),
  "isQuantity(string): bool": (text: string) => parseQuantity(text) !== undefined,
  // Kubernetes documents it as a method, and declares it as a function.
  [`${QUANTITY}.sign(): int`]: sign,
  [`sign(${QUANTITY}): int`]: sign,
  [`${QUANTITY}.isInteger(): bool`]: isInteger,
  [`${QUANTITY}.asInteger(): int`]: (quantity: Quantity) =>
    isInteger(quantity) ? quantity.billionths / QUANTITY_ONE : fail("the quantity is not an int"),
  [`${QUANTITY}.asApproximateFloat(): double`]: ({ billionths }: Quantity) => Number(`${billionths}e-9`),
  [`${QUANTITY}.add(${QUANTITY}): ${QUANTITY}`]: (a: Quantity, b: Quantity) => a.plus(b.billionths),
  [`${QUANTITY}.sub(${QUANTITY}): ${QUANTITY}`]: (a: Quantity, b: Quantity) => a.plus(-b.billionths),
  [`${QUANTITY}.add(int): ${QUANTITY}`]: (a: Quantity, b: bigint) => a.plus(b * QUANTITY_ONE),
  [`${QUANTITY}.sub(int): ${QUANTITY}`]: (a: Quantity, b: bigint) => a.plus(-b * QUANTITY_ONE),
  ...orderMethods(QUANTITY, (a: Quantity, b: Quantity) => a.compareTo(b)),
};
