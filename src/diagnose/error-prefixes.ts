/** What the layers of a node and the scheduler wrap around the few words that matter. */
const WRAPPING = [
  /rpc error: code = \w+ desc = /g,
  /failed to (pull and unpack image|resolve reference) "[^"]*": /g,
  /^Back-off pulling image "[^"]*"(: ErrImagePull: )?/,
  /( no new claims to deallocate,)? preemption: .*/s,
];

export function stripErrorPrefixes(message: string): string {
  return WRAPPING.reduce((text, wrapping) => text.replace(wrapping, ""), message).trim();
}
