// Command waiting uses the four public packages from outside the module. It
// prints each thread of an export whose last message asks for something, and
// then the loops of a report, if one is given.
//
// Copy it to a folder of your own, and there:
//
//	go mod init waiting
//	go mod edit -replace openloops=PATH/TO/CHECKOUT
//	go mod tidy
//	go run . EXPORT [REPORT-FOLDER]
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"sync"

	"openloops/parser"
	"openloops/report"
	"openloops/signals"
	"openloops/thread"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: waiting EXPORT [REPORT-FOLDER]")
	}
	if err := printLastAsks(os.Args[1]); err != nil {
		log.Fatal(err)
	}
	if len(os.Args) > 2 {
		if err := printLoops(os.Args[2]); err != nil {
			log.Fatal(err)
		}
	}
}

func printLastAsks(export string) error {
	var (
		mu    sync.Mutex // Read calls back from several goroutines
		nodes []*thread.Node
		asks  []string
	)
	_, err := parser.Read(context.Background(), []string{export}, parser.Options{}, func(m *parser.Message) {
		node, ask := thread.NodeOf(m), firstRequest(m)
		mu.Lock()
		defer mu.Unlock()
		nodes, asks = append(nodes, &node), append(asks, ask)
	})
	if err != nil {
		return err
	}
	for _, members := range thread.Group(nodes, nil) {
		if ask := asks[members[len(members)-1]]; ask != "" {
			fmt.Println(ask)
		}
	}
	return nil
}

func firstRequest(m *parser.Message) string {
	reading := signals.Read(m)
	for _, request := range reading.Requests {
		if request.Score >= signals.DefaultThreshold && !request.InSubject {
			return fmt.Sprintf("%q asks %q", m.From.Email, reading.Text[request.Span.Start:request.Span.End])
		}
	}
	return ""
}

func printLoops(dir string) error {
	r, err := report.Load(dir)
	if err != nil {
		return err
	}
	for _, loop := range append(r.OpenLoops, r.OwedLoops...) {
		fmt.Printf("%s, %s: %q\n", loop.Direction, loop.Status, loop.Subject)
	}
	return nil
}
