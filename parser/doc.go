// Package parser finds the mail in an export and turns it into Messages.
//
// [Read] takes mbox files, single messages, Maildirs, MH folders, Thunderbird
// profiles, Apple Mail's exports and store, Outlook's .msg, .olm and data files
// (the last through the readpst program), Proton's export, and zip, tar and gzip
// archives of any of them. It streams:
// each byte is read once, and memory does not grow with the size of a file.
// Inputs are never changed.
//
// Mail is read as programs really write it. A message that cannot be read is
// listed in the [Inventory], and its neighbours are unaffected.
package parser
