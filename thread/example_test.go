package thread_test

import (
	"fmt"

	"openloops/parser"
	"openloops/thread"
)

func ExampleGroup() {
	question := thread.NodeOf(&parser.Message{ID: "<1@example.com>", Subject: "Proofs"})
	unrelated := thread.NodeOf(&parser.Message{ID: "<2@example.com>", Subject: "Lunch"})
	answer := thread.NodeOf(&parser.Message{ID: "<3@example.net>", Subject: "Re: Proofs", InReplyTo: "<1@example.com>"})

	fmt.Println(thread.Group([]*thread.Node{&question, &unrelated, &answer}, nil))
	// Output: [[0 2] [1]]
}
