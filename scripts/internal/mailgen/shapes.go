package mailgen

import (
	"bytes"
	"fmt"
	"slices"
	"time"
)

// These shapes are those on which a careless scan takes quadratic time, or
// memory without bound. Each ends with one request from the owner, the only loop.

const request = "Could you send me the signed quote?"

// OneThread is one conversation of n messages, in which the owner asks and one person answers, in turn.
func OneThread(n int) Mail {
	return func(emit func(message)) (awaited, owed int) {
		var headers []byte
		for id := 1; id <= n; id++ {
			from, to, text := Owner, person(0), request
			if (n-id)%2 == 1 {
				from, to, text = to, from, "Here is the quote, as agreed."
			}
			emit(message{id, minute(id), from, to, "Re: The quote", [][]byte{headers, plain(text)}})
			headers = links(id)
		}
		return 1, 0
	}
}

// Cycle is a chain of n replies whose first answers its last.
func Cycle(n int) Mail {
	return func(emit func(message)) (awaited, owed int) {
		parent := n
		for id := 1; id <= n; id++ {
			emit(incoming(id, "Re: Weekly figures", links(parent), plain(remark)))
			parent = id
		}
		return ask(emit, n+1)
	}
}

// OneSubject is n replies from n people, with one subject and no links.
func OneSubject(n int) Mail {
	return func(emit func(message)) (awaited, owed int) {
		for id := 1; id <= n; id++ {
			emit(incoming(id, "Re: Weekly figures", plain(remark)))
		}
		return ask(emit, n+1)
	}
}

// LongLine has a message whose body is one line of about size bytes.
func LongLine(size int) Mail {
	return func(emit func(message)) (awaited, owed int) {
		emit(incoming(1, "Notes", slices.Concat([][]byte{[]byte("\n")}, words(size), [][]byte{[]byte("\n")})...))
		return ask(emit, 2)
	}
}

// Oversized has a Subject of about subjectSize bytes, and a message whose parts are nested depth deep.
func Oversized(subjectSize, depth int) Mail {
	return func(emit func(message)) (awaited, owed int) {
		emit(incoming(1, "", slices.Concat([][]byte{[]byte("Subject: ")}, words(subjectSize), [][]byte{[]byte("\n"), plain(remark)})...))
		var nested []byte
		for level := range depth {
			nested = fmt.Appendf(nested, "Content-Type: multipart/mixed; boundary=b%[1]d_\n\n--b%[1]d_\n", level)
		}
		nested = append(nested, plain(remark)...)
		for level := depth - 1; level >= 0; level-- {
			nested = fmt.Appendf(nested, "--b%d_--\n", level)
		}
		emit(incoming(2, "Nested", nested))
		return ask(emit, 3)
	}
}

func ask(emit func(message), id int) (awaited, owed int) {
	emit(message{id, minute(id), Owner, person(0), "The quote", [][]byte{plain(request)}})
	return 1, 0
}

func incoming(id int, subject string, rest ...[]byte) message {
	return message{id, minute(id), person(id), Owner, subject, rest}
}

func minute(n int) time.Time { return firstDay.Add(time.Duration(n) * time.Minute) }

func plain(text string) []byte { return []byte("Content-Type: text/plain\n\n" + text + "\n") }

// words returns about size bytes with no line end, as repeats of one small piece.
func words(size int) [][]byte {
	piece := bytes.Repeat([]byte("and the figures for that week were fine "), 100)
	return slices.Repeat([][]byte{piece}, max(size/len(piece), 1))
}
