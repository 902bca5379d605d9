/** A line that is not indented, as the frames of a stack trace are, and that names an error. */
const ERROR = /^(?=\S).{0,200}?((Exception|Error)(:|$)|\b(panic|panicked|fatal|error)\b(?![(".]))/i;

/**
 * At most `most` lines of a log: those that follow the start of its last error and of each of that error's causes, and
 * its last lines that are not frames. With no error they are its last lines. `…` stands for each gap.
 */
export function excerpt(lines: readonly string[], most: number): string[] {
  const start = lines.findLastIndex((line) => ERROR.test(line) && !line.startsWith("Caused by"));
  if (start < 0 || start >= lines.length - most) return lines.slice(Math.max(lines.length - most, 0));
  let errorAt = start;
  const ranked = lines.slice(start).map((line, offset) => {
    const index = start + offset;
    if (ERROR.test(line)) errorAt = index;
    return { line, index, distance: Math.min(index - errorAt, /^\S/.test(line) ? lines.length - index : Infinity) };
  });
  const kept = ranked.sort((a, b) => a.distance - b.distance).slice(0, most);
  return kept
    .sort((a, b) => a.index - b.index)
    .flatMap(({ line, index }, nth) => ((kept[nth + 1]?.index ?? lines.length) > index + 1 ? [line, "…"] : line));
}
