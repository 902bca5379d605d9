import { LIMITS, SIZE_LIMIT } from "../../model/index.ts";
import { ApiError } from "./api-error.ts";

const NEWLINE = 0x0a;

/** Yields the complete lines of each chunk. It splits bytes, since a chunk may end inside a character. */
export async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  let unfinished: Uint8Array[] = [];
  let unfinishedBytes = 0;
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    if (end > 0) {
      const text = Buffer.concat([...unfinished, chunk.subarray(0, end)]).toString();
      [unfinished, unfinishedBytes] = [[], 0];
      yield text.split("\n").filter((line) => line.trim() !== "");
    }
    unfinished.push(chunk.subarray(end));
    unfinishedBytes += chunk.length - end;
    if (unfinishedBytes > LIMITS.inputBytes) throw new ApiError(`the server sent an event of over ${SIZE_LIMIT}`);
  }
  if (Buffer.concat(unfinished).toString().trim() !== "") throw new ApiError("the stream ended inside an event");
}
