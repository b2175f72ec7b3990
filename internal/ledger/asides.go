package ledger

import "openloops/internal/ui/words"

// Review is a model's opinion of a loop. It takes the place of the weighing: the
// loop has one doubt if the model does not think it open, and else none.
type Review struct {
	Model string `json:"model"`
	// Words are those of the mail that show it.
	Words string `json:"words"`
}

// Task is a task in a tracker that a loop was filed as.
type Task struct {
	Tracker string `json:"tracker"`
	// Ref is its lasting ID, and Short what the owner types in the tracker.
	Ref   string `json:"ref"`
	Short string `json:"short"`
	// Status is as last read.
	Status TaskStatus `json:"status"`
	// Agenda is set when the task lists all that there is to raise with one person.
	Agenda bool `json:"agenda,omitempty"`
}

// TaskStatus is where a task stands.
type TaskStatus string

// The statuses of a task. TaskGone is one that the owner deleted.
const (
	TaskOpen   TaskStatus = "open"
	TaskClosed TaskStatus = "closed"
	TaskGone   TaskStatus = "gone"
)

// AnsweredTask is a task whose loop has been settled, with the message that did it.
type AnsweredTask struct {
	Task
	LoopID string   `json:"loop_id"`
	Answer Evidence `json:"answer"`
}

// Asides word what is kept beside a loop: the owner's note, its tasks, and a review that found it open.
func Asides(l *Loop, book *words.Book) (asides []string) {
	if l.Note != "" {
		asides = append(asides, book.Say("aside.note", l.Note))
	}
	for _, task := range l.Tasks {
		key := "aside.task." + string(task.Status)
		if task.Agenda {
			key = "aside.agenda"
		} else if SuggestsDone(l, task) {
			key = "aside.task.done"
		}
		asides = append(asides, book.Say(key, task.Tracker, task.Short))
	}
	if l.Review != nil && len(l.Doubts) == 0 {
		asides = append(asides, book.Say("aside.reviewed", l.Review.Model, l.Review.Words))
	}
	return asides
}

// SuggestsDone reports whether a task is closed while its loop waits, with no word from the owner.
func SuggestsDone(l *Loop, task Task) bool {
	return task.Status == TaskClosed && !task.Agenda && !Dismissed(l.Status) && l.Status != Snoozed
}
