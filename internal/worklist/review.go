// Package worklist puts a follow-up list from a spreadsheet in review order.
//
// Bytes are decoded (decode.go) and cut into rows (split.go); the header is found
// (sheet.go) and matched to the six fields (columns.go); then each record is
// flagged and scored (review.go). Nothing here reads the clock.
package worklist

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"openloops/internal/base/version"
)

// Result is a review. docs/worklist.schema.json describes its JSON.
type Result struct {
	Tool        Tool   `json:"tool"`
	ReviewDate  string `json:"review_date"`
	InputSHA256 string `json:"input_sha256"`
	// ReviewRequired is always true and ActionsTaken always empty: a person decides.
	ReviewRequired bool     `json:"review_required"`
	ActionsTaken   []string `json:"actions_taken"`
	Summary        Summary  `json:"summary"`
	Queue          []Item   `json:"queue"`
}

// Tool names the program that made a review.
type Tool struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// Summary counts records. Each is either in the queue or closed and excluded.
type Summary struct {
	TotalRecords   int `json:"total_records"`
	QueueRecords   int `json:"queue_records"`
	ClosedExcluded int `json:"closed_excluded"`
	FlaggedRecords int `json:"flagged_records"`
}

// Item is a record in the queue.
type Item struct {
	Record
	Flags []string `json:"review_flags"`
	Score int      `json:"priority_score"`
	// Number is the record's place in the list, from 1.
	Number int `json:"source_record"`
}

// invalid is the score of a value that is blank where it may not be, or malformed.
const invalid = 100

// Flags that options can clear.
const (
	unknownStatus       = "unknown_status"
	ambiguousReceivedAt = "ambiguous_received_at"
	ambiguousDueDate    = "ambiguous_due_date"
)

// Review orders the list in data as of date, for which IsDate must hold.
func Review(data []byte, date string, s Settings) (*Result, error) {
	t, err := openSheet(data, s)
	if err != nil {
		return nil, err
	}
	if err := t.checkHeader(); err != nil {
		return nil, err
	}
	if err := t.readRecords(); err != nil {
		return nil, err
	}
	result := &Result{
		Tool:           Tool{"openloops", version.String()},
		ReviewDate:     date,
		InputSHA256:    fmt.Sprintf("%x", sha256.Sum256(data)),
		ReviewRequired: true,
		ActionsTaken:   []string{},
	}
	result.Queue, result.Summary = queue(t.records, date, s)
	return result, nil
}

func queue(records []Record, date string, s Settings) ([]Item, Summary) {
	// NFC, because macOS writes an accent as a separate character.
	uses := make(map[string]int, len(records))
	for _, record := range records {
		uses[norm.NFC.String(record.Reference)]++
	}
	items := make([]Item, 0, len(records))
	summary := Summary{TotalRecords: len(records)}
	for i, record := range records {
		item := Item{Record: record, Flags: []string{}, Number: i + 1}
		item.assess(date, uses[norm.NFC.String(record.Reference)] > 1, s)
		switch {
		case len(item.Flags) > 0:
			summary.FlaggedRecords++
		case item.Status == closed:
			summary.ClosedExcluded++
			continue
		}
		items = append(items, item)
	}
	summary.QueueRecords = len(items)
	slices.SortFunc(items, func(a, b Item) int { return cmp.Or(b.Score-a.Score, a.Number-b.Number) })
	return items, summary
}

// assess puts the item's status and dates in their usual form, and flags it.
func (it *Item) assess(date string, duplicate bool, s Settings) {
	var received, due reading
	it.ReceivedAt, received = s.readDate(it.ReceivedAt)
	it.DueDate, due = s.readDate(it.DueDate)
	it.Status = s.readStatus(it.Status)

	it.flag("missing_reference", invalid, it.Reference == "")
	it.flag("duplicate_reference", invalid, it.Reference != "" && duplicate)
	it.flag("invalid_received_at", invalid, received != certain)
	it.flag(ambiguousReceivedAt, 0, received == ambiguous)
	it.flag("invalid_due_date", invalid, it.DueDate != "" && due != certain)
	it.flag(ambiguousDueDate, 0, due == ambiguous)
	it.flag(unknownStatus, invalid, !slices.Contains(statuses, it.Status))
	if it.Status == closed {
		return // finished work is not late, and needs no owner or next step
	}
	it.flag("overdue", 50, due == certain && it.DueDate < date)
	it.flag("due_today", 40, due == certain && it.DueDate == date)
	it.flag("missing_owner", 30, it.Owner == "")
	it.flag("missing_next_action", 20, it.NextAction == "")
	it.flag("missing_due_date", 10, it.DueDate == "")
}

func (it *Item) flag(name string, points int, applies bool) {
	if applies {
		it.Flags = append(it.Flags, name)
		it.Score += points
	}
}
