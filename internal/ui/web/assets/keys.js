// Each key, with its command and that command's value.
export const keys = new Map([
  ["j", ["next"]], ["k", ["previous"]],
  ["e", ["done"]], ["i", ["ignore"]], ["s", ["snooze"]], ["m", ["mute"]], ["y", ["keep"]], ["r", ["reopen"]], ["z", ["undo"]],
  ["x", ["select"]], ["a", ["selectAll"]], ["p", ["person"]],
  ["1", ["go", "owed"]], ["2", ["go", "awaited"]], ["3", ["go", "people"]], ["4", ["go", "dismissed"]],
  ["/", ["find"]], ["Escape", ["back"]], ["?", ["help"]],
]);

export const keyOf = (command) => [...keys].find(([, [name]]) => name === command)?.[0];
