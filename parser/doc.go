// Package parser finds the mail in an export and turns it into Messages.
//
// [Read] takes mbox files, single messages, Maildirs, MH folders, Thunderbird
// profiles, Apple Mail's exports and store, Outlook data files (through the
// readpst program), and zip, tar and gzip archives of any of them. It streams:
// each byte is read once, and memory does not grow with the size of a file.
// Inputs are never changed.
//
// Mail is read as programs really write it. A message that cannot be read is
// listed in the [Inventory], and its neighbours are unaffected.
package parser
