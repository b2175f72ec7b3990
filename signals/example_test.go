package signals_test

import (
	"fmt"
	"time"

	"openloops/parser"
	"openloops/signals"
)

func Example() {
	reading := signals.Read(&parser.Message{
		From: parser.Address{Name: "Lee Okafor", Email: "lee@example.org"},
		To:   []parser.Address{{Name: "Priya Nair", Email: "priya@example.com"}},
		Date: time.Date(2026, 1, 5, 9, 0, 0, 0, time.UTC),
		Text: "Hi Priya,\n\nHow are you? Send me the deck by Friday.\n",
	})
	for _, request := range reading.Requests {
		fmt.Println(reading.Text[request.Span.Start:request.Span.End])
		fmt.Println("to", request.Addressees, "due", request.Deadline.At.Format(time.DateOnly))
		for _, reason := range request.Reasons {
			fmt.Println(reason.Points, reason.Code)
		}
	}
	// Output:
	// Send me the deck by Friday.
	// to [Priya] due 2026-01-09
	// 3 imperative
	// 1 deadline_language
}

func ExampleSettles() {
	reply := signals.Read(&parser.Message{From: parser.Address{Email: "lee@example.org"}, Text: "Sure"})
	fmt.Println(signals.Settles(reply.Stance, signals.Consent), signals.Settles(reply.Stance, signals.Delivery))
	// Output: true false
}
