package parser_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"sync"

	"openloops/parser"
)

func ExampleRead() {
	const mailbox = `From sam@example.com Mon Jan 12 09:00:00 2026
From: Sam Rivera <sam@example.com>
To: Mei Zhou <mei@harbour.example>
Subject: Price list

Could you send the price list?

From mei@harbour.example Tue Jan 13 11:20:00 2026
From: Mei Zhou <mei@harbour.example>
To: Sam Rivera <sam@example.com>
Subject: Re: Price list

Here it is.
`
	// Messages arrive on several goroutines, in any order.
	var mu sync.Mutex
	var lines []string
	opts := parser.Options{Stdin: strings.NewReader(mailbox)}
	inventory, err := parser.Read(context.Background(), []string{"-"}, opts, func(m *parser.Message) {
		mu.Lock()
		defer mu.Unlock()
		lines = append(lines, m.From.Name+": "+m.Subject)
	})
	if err != nil {
		log.Fatal(err)
	}
	slices.Sort(lines)
	fmt.Println(strings.Join(lines, "\n"))
	fmt.Println(inventory.Sources[0].Messages, "messages in an", inventory.Sources[0].Kind)
	// Output:
	// Mei Zhou: Re: Price list
	// Sam Rivera: Price list
	// 2 messages in an mbox
}
