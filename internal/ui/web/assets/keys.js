// Each key, with its command and that command's value.
export const keys = new Map([
  ["j", ["next"]], ["k", ["previous"]], ["o", ["enter"]], ["f", ["nextFold"]],
  ["e", ["done"]], ["i", ["ignore"]], ["s", ["snooze"]], ["t", ["snoozeMenu"]], ["m", ["mute"]], ["y", ["keep"]], ["r", ["reopen"]], ["z", ["undo"]],
  ["n", ["noteMenu"]], ["w", ["whole"]], ["u", ["update"]], ["c", ["compose"]], ["x", ["select"]], ["a", ["selectAll"]], ["b", ["backlog"]], ["p", ["person"]],
  ["1", ["tab", "owed"]], ["2", ["tab", "awaited"]], ["3", ["tab", "people"]], ["4", ["tab", "dismissed"]], ["5", ["tab", "snoozed"]],
  ["/", ["find"]], ["Escape", ["back"]], ["?", ["help"]],
]);

export const keyOf = (command) => [...keys].find(([, [name]]) => name === command)?.[0];
