package model

import "testing"

func TestTheLikeliestPartTakesTheCredit(t *testing.T) {
	var examples []Example
	for range 20 {
		examples = append(examples,
			Example{Parts: [][]string{{"@part", "hello"}, {"@part", "send me"}}, Yes: true},
			Example{Parts: [][]string{{"@part", "hello"}, {"@part", "发票"}}},
		)
	}
	examples = append(examples, Example{Parts: [][]string{{"rare"}}, Yes: true})
	var trainer Trainer
	trainer.Learn(Holds, examples)
	m, err := Parse(trainer.String())
	if err != nil {
		t.Fatal(err)
	}
	part := Word("@part")
	if odds := m.Sum(part, Word("Send").Then(Word("me"))); odds[Holds] <= 0 || odds[Asks] != 0 {
		t.Errorf("the part that differs has odds %v", odds)
	}
	if odds := m.Sum(part, Word("hello")); odds[Holds] >= 0 {
		t.Errorf("the part in common has odds %v", odds)
	}
	if odds := m.Sum(Word("rare"), Word("me").Then(Word("send")), Word("叱票")); odds != (Weights{}) {
		t.Errorf("features that were not learned weigh %v", odds)
	}
}

func TestParseRefusesAShortLine(t *testing.T) {
	if _, err := Parse("send me\t120\n"); err == nil {
		t.Error("no error")
	}
}
