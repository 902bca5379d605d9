/** The boilerplate that the kubelet, the container runtime and the scheduler put around an error. */
const WRAPPING = [
  /rpc error: code = \w+ desc = /g,
  /failed to (pull and unpack image|resolve reference) "[^"]*": /g,
  /^Back-off pulling image "[^"]*"(: ErrImagePull: )?/,
  /( no new claims to deallocate,)? preemption: .*/s,
];

export function stripErrorPrefixes(message: string): string {
  return WRAPPING.reduce((text, wrapping) => text.replace(wrapping, ""), message).trim();
}
