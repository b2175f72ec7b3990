// Package signals says what a message is and what it says: whether a person
// wrote it, which of its sentences ask for something, of whom and by when, and
// what it does to a request that came before it.
//
// [Read] judges one message, with no knowledge of its thread or of whose mailbox
// it is in. It opens no file and reads no clock.
//
// Sentences are judged by their grammar, in English and in Chinese (simplified,
// traditional or mixed with English), and a small learned model weighs the words
// that no pattern foresees. Every point of a score has a [Reason] and the span
// of text that earned it. The wording is data, one file a language.
package signals
