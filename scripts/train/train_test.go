package main

import (
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"openloops/internal/pipeline/weigh"
	"openloops/parser"
)

func TestTheWeightsAreThoseThatTheTrainingDataGave(t *testing.T) {
	for _, path := range []string{wordingFile, weighingFile} {
		text, err := os.ReadFile("../../" + path)
		if err != nil {
			t.Fatal(err)
		}
		_, body, _ := strings.Cut(string(text), "\n")
		if want, err := sealed(body); err != nil || want != string(text) {
			t.Errorf("%s, or something that it is learned from, has changed (%v): run `make model CORPUS=folder`", path, err)
		}
		if path == weighingFile && body != weighingLegend+weigh.Learned().String() {
			t.Errorf("%s is not read as it was written", path)
		}
	}
}

func TestNoNameIsLearned(t *testing.T) {
	var lessons []*lesson
	for range 20 {
		real := letter("Dunmore, please ask dunmore at dunmore@acme.example about acme. 请王总确认")
		real.From = parser.Address{Email: "dunmore@acme.example"}
		lessons = append(lessons, &lesson{message: real, origin: realMailbox}, &lesson{message: letter("Could you please ask about it?")})
	}
	v := newVocabulary(lessons, study(lessons, blank()))
	if all := strings.Join(v.names, "|"); !slices.Contains(v.names, "please ask") || regexp.MustCompile("dunmore|acme|王").MatchString(all) {
		t.Errorf("the vocabulary is %s", all)
	}
}

func TestTheSentenceThatAsksIsFoundFromLabelsOnMessages(t *testing.T) {
	v := &vocabulary{names: []string{"@bias", "asks", "chat", "news"}}
	yes, no := example{parts: [][]int32{{0, 2}, {0, 1}}, yes: true, scale: 1, bias: -1}, example{parts: [][]int32{{0, 2}, {0, 3}}, scale: 1, bias: -1}
	if w := fit(v, slices.Repeat([]example{yes, no}, 50), 0); sum(w, yes.parts[1]) < 1 || sum(w, yes.parts[0]) > -1 {
		t.Errorf("the weights are %v", w)
	}
}

func TestRegressionFindsTheOddsOfASign(t *testing.T) {
	var rows []row
	for n := range 4000 { // yes for 1 in 2 without the sign, and 4 in 5 with it
		present := n%2 == 0
		terms := []weigh.Term{{Value: 1}, {Value: float64(1 - n%2)}}
		rows = append(rows, row{terms: terms, yes: present && n%5 > 0 || !present && n%4 == 1})
	}
	all := partsOf(weigh.Open)[0]
	columns := []*column{newColumn(rows, all, 0), newColumn(rows, all, 1)}
	if regress(rows, columns); math.Abs(columns[0].weight) > 0.05 || math.Abs(columns[1].weight-math.Log(4)) > 0.05 {
		t.Errorf("the bias is %.2f and the sign %.2f", columns[0].weight, columns[1].weight)
	}
}
