package signals

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"openloops/signals/internal/model"
)

var (
	retrain = flag.Bool("train", false, "rewrite internal/model/weights.txt from testdata")
	fold    = flag.Int("fold", 0, "which fifth of the training mail to hold out, from 0")
	misses  = flag.Bool("misses", false, "list the held-out messages that are misjudged")
)

// answers gives, for each heading in testdata, the questions that it settles.
var answers = map[string]map[model.Question]bool{
	"request":         {model.Asks: true, model.Withdraws: false},
	"nudging":         {model.Asks: true, model.Withdraws: false},
	"not a request":   {model.Asks: false},
	"substantive":     {model.Holds: false},
	"holding":         {model.Holds: true, model.Withdraws: false},
	"answer":          {model.Asks: false, model.Holds: false},
	"answer, request": {model.Asks: true, model.Holds: false},
	"stall":           {model.Asks: false, model.Holds: true, model.Withdraws: false},
	"stall, request":  {model.Asks: true, model.Holds: true},
	"withdrawing":     {model.Asks: false, model.Withdraws: true},
	"still open":      {model.Withdraws: false},
}

type labelled struct{ label, text string }

func loadLabelled(t *testing.T, files ...string) (all []labelled) {
	for _, file := range files {
		eachLabelled(t, file, func(label, text string) {
			if answers[label] == nil {
				t.Fatalf("%s: no such heading as %q", file, label)
			}
			all = append(all, labelled{label, text})
		})
	}
	return all
}

// train returns the weights learned from the mail, and from the cases that the
// other tests pin. It leaves them in use until the test ends.
func train(t *testing.T, mail []labelled) string {
	const pinnedWeight = 2
	mail = append(slices.Repeat(loadLabelled(t, "requests-en.txt", "requests-zh.txt", "replies.txt"), pinnedWeight), mail...)
	builtIn := rules().model
	t.Cleanup(func() { rules().model = builtIn })

	var trainer model.Trainer
	names := featureNames(mail)
	// A reply's features say whether it asks, so Asks is learned first.
	for _, question := range []model.Question{model.Asks, model.Holds, model.Withdraws} {
		var examples []model.Example
		for _, m := range mail {
			if yes, known := answers[m.label][question]; known {
				examples = append(examples, model.Example{Parts: partsOf(m.text, question, names), Yes: yes})
			}
		}
		trainer.Learn(question, examples)
		var err error
		if rules().model, err = model.Parse(trainer.String()); err != nil {
			t.Fatal(err)
		}
	}
	return trainer.String()
}

func partsOf(text string, question model.Question, names map[model.Key]string) [][]string {
	var l lesson
	read(letter(text), false, &l)
	if question != model.Asks {
		l.sentences = [][]model.Key{l.reply}
	}
	parts := make([][]string, len(l.sentences))
	for i, keys := range l.sentences {
		for _, key := range keys {
			if name, ok := names[key]; ok {
				parts[i] = append(parts[i], name)
			}
		}
	}
	return parts
}

// featureNames spells the keys that the mail can give.
func featureNames(mail []labelled) map[model.Key]string {
	names := map[model.Key]string{}
	add := func(all ...string) {
		for _, name := range all {
			names[model.KeyOf(name)] = name
		}
	}
	add(factSentence, factMessage, factRequest, factAsks, factAsksBack, factHolding, factAnswer)
	add(factsOfContent[:]...)
	for _, label := range rules().grammar.Labels {
		add(factOfCue(label))
	}
	var s sentence
	for _, m := range mail {
		for s.reset(Read(letter(m.text)).Text); s.Next(); {
			words := []string{factStart}
			for i := range s.Tokens {
				words = append(words, strings.ToLower(s.Spelling(i)))
			}
			words = append(words, factEnd)
			add(s.sequel()...)
			for from := range words {
				for to := from + 1; to <= min(from+longestRun, len(words)); to++ {
					add(strings.Join(words[from:to], " "))
				}
			}
		}
	}
	return names
}

// TestModelHoldsOnMailItWasNotTaught learns from four fifths of the training mail
// and judges the rest. With -train it learns from all of it and saves the weights.
func TestModelHoldsOnMailItWasNotTaught(t *testing.T) {
	mail := loadLabelled(t, "training/en.txt", "training/zh.txt")
	if *retrain {
		if err := os.WriteFile("internal/model/weights.txt", []byte(train(t, mail)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var taught, held []labelled
	for i, m := range mail {
		if i%5 == *fold {
			held = append(held, m)
		} else {
			taught = append(taught, m)
		}
	}
	train(t, taught)
	for question, name := range []string{model.Asks: "asks", model.Holds: "holds", model.Withdraws: "withdraws"} {
		right, all := 0, 0
		for _, m := range held {
			want, known := answers[m.label][model.Question(question)]
			if !known {
				continue
			}
			r := Read(letter(m.text))
			all++
			if got := []bool{len(clearRequests(r)) > 0, r.Stance&Holding != 0, r.Stance&Withdrawing != 0}[question]; got == want {
				right++
			} else if *misses {
				t.Logf("%s %s, want %v: %q %v", Language(m.text), name, want, m.text, cuesIn(m.text))
			}
		}
		t.Logf("%s: %d of %d right (%.1f%%)", name, right, all, 100*float64(right)/float64(all))
		if right*100 < all*89 {
			t.Errorf("%s: under 89%% right", name)
		}
	}
}
